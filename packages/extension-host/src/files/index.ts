export { isJsonObject } from "@purvey/base";
export { isInside, parseJson, readJsonFile, readTextFile, withLock, writeFileAtomic } from "@purvey/base/files";
