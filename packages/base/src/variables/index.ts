export { azdDotenvKeyProblem, azdDotenvProblem, hasOnlyDotenvKeyCharacters } from "./dotenv-compatibility.ts";
export { escapeVariables, expandConfig, expandVariables, type Lookup, variablesIn } from "./expand.ts";
