export { type Azd, refuseOutboundCalls, requireAzd, requirePeer } from "./azd.ts";
export { type Azurite, useAzurite } from "./azurite.ts";
export { installExtension, type TestExtension } from "./install-extension.ts";
export { isRunning } from "./is-running.ts";
export { repositoryRoot, sharedPath } from "./locations.ts";
export { requireProgram } from "./programs.ts";
export { createSandbox, type RunOptions, type RunResult, type Sandbox, type StartedCommand } from "./sandbox.ts";
export { type FileTree, temporaryDirectory, writeTree } from "./temporary-directory.ts";
export { openWindow, type TerminalWindow } from "./terminal-window.ts";
