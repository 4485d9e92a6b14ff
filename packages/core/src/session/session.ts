import { PurveyError } from "@purvey/base";
import type { Context } from "../context.ts";
import { type Environment, EnvironmentStore, requireEnvironment, selectEnvironment } from "../environment/index.ts";
import type { HostScope } from "../host/host-scope.ts";
import { ExtensionPool, type PoolOptions } from "../host/processes/extension-pool.ts";
import { findProject, loadProject, type Project } from "../project/index.ts";
import { extensionProviders } from "../provisioning/extension-providers.ts";
import { type ProviderFactory, ProviderRegistry } from "../provisioning/provider-registry.ts";
import { maskStoredSecrets } from "../provisioning/secret-keys.ts";
import { takingTurns } from "../waiting.ts";
import type { Run } from "./run.ts";

export interface SessionOptions extends PoolOptions {
  /** Providers that run in this process, by name. They come before those of extensions. */
  providers?: Iterable<readonly [string, ProviderFactory]>;
  /** Runs one command line of a workflow, and resolves to its exit code. */
  runCommand?(args: readonly string[]): Promise<number>;
}

/** What lasts for one command: its project, its environment and its extension processes, each made on first use. */
export class Session implements HostScope {
  readonly context: Context;
  readonly extensions: ExtensionPool;
  readonly #options: SessionOptions;
  #project: Project | undefined;
  #environments: EnvironmentStore | undefined;
  #environment: Promise<Environment> | undefined;

  /** Runs `work` with a new session. By the time it settles, every extension that was started has gone. */
  static async use<T>(context: Context, options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T> {
    const session = new Session(context, options);
    try {
      return await work(session);
    } finally {
      await session.extensions.close();
    }
  }

  private constructor(context: Context, options: SessionOptions) {
    this.context = context;
    this.extensions = new ExtensionPool(this, options);
    this.#options = options;
  }

  async project(): Promise<Project> {
    return this.#project ?? this.reloadProject();
  }

  async reloadProject(): Promise<Project> {
    this.#project = await loadProject(this.context);
    return this.#project;
  }

  environments(): EnvironmentStore {
    this.#environments ??= new EnvironmentStore(this.context, findProject(this.context).path);
    return this.#environments;
  }

  environment(): Promise<Environment> {
    // An extension's own command can create or select another at any time, so only a run holds on to its choice.
    return this.#environment ?? requireEnvironment(this.context, this.environments());
  }

  async runWorkflow(steps: readonly (readonly string[])[]): Promise<void> {
    const { runCommand } = this.#options;
    if (!runCommand) throw new PurveyError("needs_cli", "Workflows run only under the purvey command.");
    for (const args of steps) {
      this.context.signal.throwIfAborted();
      const exitCode = await runCommand(args);
      if (exitCode !== 0)
        throw new PurveyError("workflow_failed", `The step "${args[0]}" exited with code ${exitCode}.`);
      // The step may have changed azure.yaml.
      this.#project = undefined;
    }
  }

  /** Loads the project and settles on an environment, creating one if need be and allowed. */
  async startRun({ mayCreate = true }: { mayCreate?: boolean } = {}): Promise<Run> {
    const { context, extensions } = this;
    const project = await this.project();
    this.#environment = (mayCreate ? selectEnvironment : requireEnvironment)(context, this.environments());
    const providers = new ProviderRegistry(extensionProviders(extensions));
    for (const [name, factory] of this.#options.providers ?? []) providers.register(name, factory);
    const environment = await this.#environment;
    maskStoredSecrets(context, environment);
    return { context, project, environment, extensions, providers, inTurn: takingTurns() };
  }
}
