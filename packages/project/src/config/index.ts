export { ConfigFile, formatConfig, parseObject, readObject, userConfig } from "./config-file.ts";
export { changeFile, type FileChange, lockPathOf, type Replica, saveText } from "./shared-file.ts";
