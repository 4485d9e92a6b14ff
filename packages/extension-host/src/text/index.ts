export { didYouMean, listOf, plural } from "@purvey/base";
export { SecretMask } from "@purvey/base/text";
