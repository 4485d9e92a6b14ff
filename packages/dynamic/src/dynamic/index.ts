export { DynamicResource as Resource, registerProvider } from "../program/dynamic-resource.ts";
export type {
  CallContext,
  CheckFailure,
  CheckResult,
  ConfigureRequest,
  CreateResult,
  DiffResult,
  Logger,
  ProviderConfig as Config,
  ReadResult,
  ResourceProvider,
  UpdateResult,
} from "../program/provider.ts";
