export { type ExtensionNeeds, ensureExtensions } from "./ensure-extensions.ts";
export type { Extension, Manifest, ProviderClaim } from "./extension.ts";
export { findExtension } from "./find-extension.ts";
export { listExtensions } from "./list-extensions.ts";
