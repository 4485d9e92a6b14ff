import { isMainThread } from "node:worker_threads";

// Each run of a program gets a thread of its own, which starts from this same bundle.
await (isMainThread ? import("./extension.ts") : import("./thread/thread.ts"));
