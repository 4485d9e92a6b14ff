export { FileProgram, type ProgramLocation } from "../loader/file-program.ts";
export { takeOverThread } from "../loader/own-thread.ts";
export { destroy, preview, provision, refresh } from "./operations.ts";
export type { EngineEvents, LogMessage, Program, RunOptions, RunResult, StackOutput, Step } from "./types.ts";
