export {
  describeExit,
  findProgram,
  type ProcessResult,
  type RunProcessOptions,
  runProcess,
} from "@purvey/base/process";
