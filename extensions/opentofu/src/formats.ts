// The parts of the tools' JSON output that are read here. Each `…sensitive…` or `…unknown` member has the shape of the
// value that it describes, with `true` wherever that applies.
import type { JsonObject, JsonValue } from "@purvey/extension-host";

/** What `show -json` prints for a state. */
export interface State {
  values?: {
    outputs?: Record<string, { value?: JsonValue; sensitive: boolean }>;
    root_module?: StateModule;
  };
}

export interface StateModule {
  resources?: Resource[];
  child_modules?: StateModule[];
}

export interface Resource {
  address: string;
  mode: "managed" | "data";
  type: string;
  values?: JsonObject;
  sensitive_values?: JsonValue;
}

/** What `show -json` prints for a plan. */
export interface Plan {
  variables?: Record<string, { value?: JsonValue }>;
  prior_state?: State;
  resource_changes?: ResourceChange[];
  output_changes?: Record<string, ValueChange>;
  configuration?: { root_module?: { variables?: Record<string, { sensitive?: boolean }> } };
}

export interface ResourceChange {
  address: string;
  previous_address?: string;
  type: string;
  change: ValueChange;
}

export interface ValueChange {
  actions: string[];
  before?: JsonValue;
  after?: JsonValue;
  before_sensitive?: JsonValue;
  after_sensitive?: JsonValue;
  after_unknown?: JsonValue;
  replace_paths?: (string | number)[][];
  importing?: JsonObject;
}

/** A line of `plan -json` or `apply -json`. */
export interface Message {
  type?: string;
  "@message"?: string;
  diagnostic?: Diagnostic;
}

export interface Diagnostic {
  severity: "error" | "warning";
  summary: string;
  detail?: string;
  address?: string;
  range?: { filename: string; start: { line: number } };
}
