export { azdDotenvKeyProblem, azdDotenvProblem, hasOnlyDotenvKeyCharacters } from "./dotenv-compatibility.ts";
export {
  escapeVariables,
  expandConfig,
  expandVariables,
  type Lookup,
  requiredVariablesIn,
  variablesIn,
} from "./expand.ts";
