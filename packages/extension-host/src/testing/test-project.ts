import type { JsonObject } from "@purvey/base";
import type { Change, PreviewResult } from "../provisioning/provider.ts";

export interface TestProjectOptions {
  /** `infra.provider`. It may be left out if the extension has only one. */
  provider?: string;
  /** `infra.config`. */
  config?: JsonObject;
  /** Text by relative path. With an `azure.yaml` of your own, such as for layers, leave out the two options above. */
  files?: Readonly<Record<string, string>>;
  /** The environment's name. The default is `test`. */
  environment?: string;
  /** What the environment's `.env` starts with. */
  values?: Readonly<Record<string, string>>;
}

/** A yes or no, some text, the label of a choice, or the labels of several. */
export type Answer = boolean | string | readonly string[];

export interface CommandOptions {
  /**
   * The answers to the command's questions, in order. One too many or too few fails the command. Without this option
   * prompts are off, as they are in CI.
   */
  answers?: readonly Answer[];
  /** Works on this layer alone. */
  layer?: string;
  /** Does what Ctrl-C does. */
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface TestDeployment {
  /** As text, which is how `.env` holds them. The secret ones are here too. */
  outputs: Record<string, string>;
  /** Every layer had nothing to do. */
  skipped: boolean;
}

export interface TestState {
  outputs: Record<string, string>;
  resources: string[];
  drift: Change[];
}

/**
 * A project in a temporary folder. Each command makes the provider anew, as the real one does, and rejects with the
 * `PurveyError` that a user would be shown. Run one at a time.
 */
export interface TestProject {
  /** The folder that holds azure.yaml. */
  readonly path: string;
  /** The progress messages of the latest command, even if it failed. */
  readonly progress: readonly string[];
  /** Its warnings. */
  readonly warnings: readonly string[];
  /** The questions that it asked. */
  readonly questions: readonly string[];

  /** `purvey provision --preview`. */
  preview(options?: CommandOptions & { noState?: boolean }): Promise<PreviewResult>;
  /** `purvey provision`. */
  provision(options?: CommandOptions & { noState?: boolean }): Promise<TestDeployment>;
  /** `purvey env refresh`. */
  refresh(options?: CommandOptions & { hint?: string }): Promise<TestState>;
  /** `purvey down`. It needs either `force` or an answer. */
  down(options?: CommandOptions & { force?: boolean; purge?: boolean }): Promise<void>;
  /** `purvey extension verify`, on a copy of the project that starts with the same values. Rejects with every fault. */
  verify(options?: Omit<CommandOptions, "layer">): Promise<void>;

  /** Replaces `infra.config`. */
  configure(config: JsonObject): Promise<void>;
  /** What `.env` holds now. */
  values(): Record<string, string>;
  /** `purvey env set`. */
  setValues(values: Readonly<Record<string, string>>): Promise<void>;
  /** The text of a file, or undefined if there is none. */
  read(path: string): string | undefined;
  write(files: Readonly<Record<string, string>>): void;

  /** Removes the folder. It does not run `down`. Safe to repeat. */
  close(): void;
  [Symbol.dispose](): void;
}
