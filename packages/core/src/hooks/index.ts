export { type HookOwner, type HookScope, hooksOf, runHooks } from "./run-hooks.ts";
export { scriptVariables } from "./script-variables.ts";
