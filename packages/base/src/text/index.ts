export { cleanJson, cleanText } from "./clean-text.ts";
export { SecretMask } from "./secret-mask.ts";
