export { ConfigFile, parseObject, userConfig } from "./config-file.ts";
export { lockPathOf, saveText } from "./shared-file.ts";
