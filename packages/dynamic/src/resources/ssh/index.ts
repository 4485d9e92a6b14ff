export type { ConnectionArgs } from "./connection.ts";
export { CopyFile, type CopyFileArgs } from "./copy-file.ts";
export { RemoteExec, type RemoteExecArgs } from "./remote-exec.ts";
