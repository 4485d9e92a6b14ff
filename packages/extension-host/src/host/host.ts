import type { Plan } from "@purvey/base/review";
import type { Call } from "@purvey/protocol";

/** The program that started the extension. */
export type HostName = "purvey" | "azd";

/**
 * All that differs between hosts. The rest of the SDK asks this object, and tests its name only for `purveyOnly`. A call that is added
 * to `purvey.v1` gets a method here: `PurveyHost` makes the call, and `AzdHost` does what it can without.
 */
export interface Host {
  /** For messages, and for authors. */
  readonly name: HostName;
  readonly can: Abilities;
  /** Starts the answer to a request. */
  beginReply(call: Call): Reply;
  /** Removes keys from the environment at once, if `can.removeKeys`. */
  removeKeys(keys: string[]): Promise<void>;
  close(): void;
}

/** Where a host lacks one of these, the SDK makes up for it. */
export interface Abilities {
  /** Gives each layer a process of its own, so a request's layer is never in doubt. */
  readonly separateLayers: boolean;
  /** Is sure to read top-level `layers` in azure.yaml. azd does only from 1.34, and does not give its version. */
  readonly readLayers: boolean;
  /** Calls Parameters before a Deploy or a Preview, and asks the user for those that are missing. */
  readonly askForParameters: boolean;
  readonly removeKeys: boolean;
  /** Takes secret outputs through `Reply.sendSecrets`, and masks them. */
  readonly maskSecrets: boolean;
  /** Seals secret outputs, and gives them and the committed settings among the environment's values. */
  readonly keepSecrets: boolean;
  /** Keeps what is stored in the config of an environment that the same command created. */
  readonly keepFirstConfig: boolean;
  /** Sends the keys of a layer's config in the order of azure.yaml. */
  readonly keepKeyOrder: boolean;
  /** Writes any value to `.env` so that it reads back. */
  readonly storeAnyValue: boolean;
  /** Takes an object or an array as JSON text, without encoding it a second time. */
  readonly takeJsonOutputs: boolean;
  /** Counts a validation check that throws as failed. */
  readonly failThrowingChecks: boolean;
  /** Answers a request that it has no handler for with an error. */
  readonly refuseUnknownRequests: boolean;
  /** Skips a service whose preview fails with `preview_unsupported`, and goes on to the next. */
  readonly skipUnsupportedPreviews: boolean;
}

/** What goes to the host beside the reply to one request. Text must have its secrets masked already. */
export interface Reply {
  /** What the host sent beside the request. */
  readonly instructions: Instructions;
  progress(message: string): void;
  inform(message: string): void;
  warn(message: string, suggestion: string | undefined): void;
  /** Says that the reply is the status of a service's deploy event, which can carry warnings to the user. */
  allowMessages(): void;
  /** Gets a preview's changes to the user. Resolves to those that belong in the reply itself. */
  sendPreview(changes: WireChange[], summary: string | undefined): Promise<WireChange[] | undefined>;
  /** Gets a state's resources and drift to the user. Resolves to the ids that belong in the reply itself. */
  sendState(resourceIds: readonly string[], drift: WireChange[]): Promise<string[]>;
  /** Does nothing unless `can.maskSecrets`. */
  sendSecrets(outputs: { name: string; value: string; stored: boolean }[]): Promise<void>;
  /** Sends what only Purvey has a use for. */
  sendDetails(details: Details): Promise<void>;
  /** Resolves when the host has all the text, so that the reply cannot overtake it. */
  flush(): Promise<unknown>;
}

/** See `InstructRequest` in session.proto. */
export interface Instructions {
  destroy?: { force: boolean; purge: boolean };
  confirmed?: boolean;
  stateVersion?: boolean;
  outputsOnly?: boolean;
  refresh?: boolean;
  targets?: string[];
  replace?: string[];
  unknownKeys?: string[];
  plan?: Plan;
}

/** See `AnnotateRequest` in session.proto. */
export interface Details {
  features?: string[];
  plannedOutputs?: { name: string; value?: string; secret: boolean }[];
  drift?: WireChange[];
  question?: string;
  stateVersion?: { lineage: string; serial: number; resources: number; shared: boolean };
  counts?: Record<string, number>;
}

export interface WireChange {
  changeType: string;
  resourceId: string;
  resourceType: string;
  name: string;
  properties: { path: string; before?: string; after?: string; forcesReplacement?: boolean; unknown?: boolean }[];
}
