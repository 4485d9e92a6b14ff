// biome-ignore-all lint/suspicious/noExplicitAny: a provider written without type arguments must compile as in Pulumi
import type { JsonObject } from "@purvey/base";

/** Unlike a program's `Config`, a key here may carry its namespace, and secrets come in clear. */
export interface ProviderConfig {
  get(key: string): string | undefined;
  require(key: string): string;
}

export interface ConfigureRequest {
  config: ProviderConfig;
}

/** Messages are shown under the resource's name, with its secrets masked. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

/** The last argument of every provider method. */
export interface CallContext {
  urn: string;
  /** The inputs of the last successful step; undefined if there was none. */
  oldInputs: JsonObject | undefined;
  preview: boolean;
  /** Aborts on Ctrl-C and when a custom timeout passes. */
  signal: AbortSignal;
  log: Logger;
}

export interface CheckFailure {
  readonly property?: string;
  readonly reason: string;
}

export interface CheckResult<Inputs = any> {
  readonly inputs?: Inputs;
  readonly failures?: readonly CheckFailure[];
}

export interface DiffResult {
  /** If left out, the engine compares the old inputs with the new. */
  readonly changes?: boolean;
  /** The properties that cannot change in place. */
  readonly replaces?: readonly string[];
  /** The outputs that an update keeps, which a preview can therefore use. */
  readonly stables?: readonly string[];
  readonly deleteBeforeReplace?: boolean;
}

export interface CreateResult<Outputs = any> {
  readonly id: string;
  readonly outs?: Outputs;
}

export interface ReadResult<Outputs = any, Inputs = any> {
  /** Absent if the resource is gone. */
  readonly id?: string;
  readonly props?: Outputs;
  readonly inputs?: Inputs;
}

export interface UpdateResult<Outputs = any> {
  readonly outs?: Outputs;
}

type Awaitable<T> = T | Promise<T>;

/** Arguments are fresh copies with sorted keys and secrets in clear. A preview never calls the last three methods. */
export interface ResourceProvider<Inputs = any, Outputs = any> {
  /** Runs once for each provider object, before its first other call. */
  configure?(request: ConfigureRequest, context: CallContext): Awaitable<void>;
  /** `olds` are the last checked inputs, and empty for a create or a replacement. */
  check?(olds: Inputs, news: Inputs, context: CallContext): Awaitable<CheckResult<Inputs>>;
  diff?(id: string, olds: Outputs, news: Inputs, context: CallContext): Awaitable<DiffResult>;
  read?(id: string, props: Outputs, context: CallContext): Awaitable<ReadResult<Outputs, Inputs>>;
  create(inputs: Inputs, context: CallContext): Awaitable<CreateResult<Outputs>>;
  update?(id: string, olds: Outputs, news: Inputs, context: CallContext): Awaitable<UpdateResult<Outputs>>;
  /** May be repeated after an interruption, so it should succeed if the resource is already gone. */
  delete?(id: string, props: Outputs, context: CallContext): Awaitable<void>;
}
