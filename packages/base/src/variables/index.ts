export { escapeVariables, expandConfig, expandVariables, type Lookup, variablesIn } from "./expand.ts";
