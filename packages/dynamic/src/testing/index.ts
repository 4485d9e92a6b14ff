export type { LogMessage, Step } from "../engine/types.ts";
export type { ResourceView } from "../state/describe.ts";
export { type TestProgram, type TestResult, TestStack, type TestStackOptions } from "./test-stack.ts";
