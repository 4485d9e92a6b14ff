export { expandConfig, expandVariables, type Lookup, requiredVariablesIn, variablesIn } from "@purvey/base/variables";
