export { layerFileName } from "./file-names.ts";
export { LocalStore } from "./local-store.ts";
export { MemoryStore } from "./memory-store.ts";
export type { StatePart, StateStore, StateWriter } from "./state-store.ts";
