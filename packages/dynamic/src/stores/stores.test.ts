import { temporaryDirectory } from "@purvey/test-support";
import { describeStateStore } from "./fixtures/state-store-contract.ts";
import { LocalStore } from "./local-store.ts";
import { MemoryStore } from "./memory-store.ts";

describeStateStore("LocalStore", () => {
  const directory = temporaryDirectory();
  return { connect: () => new LocalStore(directory) };
});

describeStateStore("MemoryStore", () => {
  const store = new MemoryStore();
  return { connect: () => store, breakLock: (layer) => store.breakLock(layer) };
});
