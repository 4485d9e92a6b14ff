import { SecretMask } from "@purvey/base/text";

/**
 * The texts that this process has marked with `secret`. A host hears of a secret output only with the result, and azd
 * never does, so what a call says before then is masked here.
 */
export const knownSecrets: SecretMask = new SecretMask();
