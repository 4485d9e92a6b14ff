// What the host and, under azd, the SDK both need in order to know an environment's values.

export { type DeclaredLayer, mayRead, unreadableError } from "./readers.ts";
export {
  hiddenValueWarnings,
  isLoaderKey,
  type Resolved,
  resolveValues,
  type Unreadable,
  type Warning,
} from "./resolve-values.ts";
export {
  forgetOutputs,
  orFailure,
  readSealedValues,
  renameLayers,
  type SealedValues,
  sealedPath,
  sealOutputs,
  secretKeysIn,
  secretKeysPath,
} from "./sealed-values.ts";
export { noSettings, openSettings, type Settings, settingsFileName } from "./settings.ts";
export { SpareRecords } from "./spare-records.ts";
export { inWrittenOrder } from "./written-order.ts";
