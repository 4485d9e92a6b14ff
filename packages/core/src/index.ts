export { PurveyError } from "@purvey/base";
export type { Console, Context, ContextEvents, Question, Step, StepOutcome } from "./context.ts";
export { createContext } from "./create-context.ts";
export type {
  DestroyOptions,
  DestroyResult,
  PreviewOptions,
  PreviewResult,
  ProvisionOptions,
  ProvisionResult,
  RefreshOptions,
  RefreshResult,
} from "./provisioning/operations.ts";
export type {
  Change,
  Deployment,
  Destruction,
  Output,
  Outputs,
  Parameter,
  Preview,
  PropertyChange,
  Provider,
  ProviderCall,
  ProviderOptions,
  State,
} from "./provisioning/provider.ts";
export type { ProviderFactory } from "./provisioning/provider-registry.ts";
export { Purvey } from "./purvey.ts";
