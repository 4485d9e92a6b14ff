export { expandConfig, expandVariables, type Lookup, variablesIn } from "@purvey/base/variables";
