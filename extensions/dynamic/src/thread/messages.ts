import type { JsonObject, PurveyErrorOptions } from "@purvey/base";
import type { ProgramLocation, StackOutput } from "@purvey/dynamic/internal/engine";
import type { Change } from "@purvey/extension-host";
import type { LayerAddress } from "../layer-address.ts";

/** One run of the engine. */
export interface Job {
  /** `recall` only reads the state. */
  operation: "preview" | "provision" | "refresh" | "destroy" | "recall";
  address: LayerAddress;
  /** The names of all the project's dynamic layers. */
  layers: string[];
  program: ProgramLocation;
  stack: string;
  project: string;
  config: JsonObject;
  variables: Readonly<Record<string, string>>;
  secretVariables: string[];
}

export interface JobResult {
  /** Left empty for a provision and a destroy, which report their steps as they go. */
  changes: Change[];
  summary: string;
  changed: boolean;
  /** Undefined if nothing has been provisioned. */
  outputs: Record<string, StackOutput> | undefined;
  /** Only for a refresh and a recall. */
  ids: string[];
}

export type ThreadMessage =
  | { progress: string }
  | { notice: string }
  | { warning: string }
  | { result: JobResult }
  | { failure: { code: string; message: string; options: PurveyErrorOptions } };
