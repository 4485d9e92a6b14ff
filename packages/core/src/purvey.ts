import type { Context } from "./context.ts";
import type {
  DestroyOptions,
  DestroyResult,
  PreviewOptions,
  PreviewResult,
  ProvisionOptions,
  ProvisionResult,
  RefreshOptions,
  RefreshResult,
} from "./provisioning/operations.ts";
import type { ProviderFactory } from "./provisioning/provider-registry.ts";
import type { Run } from "./session/run.ts";

type Commands = typeof import("./session/index.ts");

/**
 * The provisioning commands as a library, for the project and environment that a context leads to. Each call reads
 * azure.yaml afresh, starts the extensions that it needs, and has stopped them by the time it settles.
 */
export class Purvey {
  readonly #context: Context;
  readonly #providers: [string, ProviderFactory][] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  /** Adds a provider that runs in this process. It comes before any extension's of the same name. */
  withProvider(name: string, factory: ProviderFactory): this {
    this.#providers.push([name, factory]);
    return this;
  }

  provision(options: ProvisionOptions = {}): Promise<ProvisionResult[]> {
    return this.#run((commands, run) => commands.provision(run, options));
  }

  preview(options: PreviewOptions = {}): Promise<PreviewResult[]> {
    return this.#run((commands, run) => commands.preview(run, options));
  }

  refresh(options: RefreshOptions = {}): Promise<RefreshResult[]> {
    return this.#run((commands, run) => commands.refresh(run, options));
  }

  destroy(options: DestroyOptions = {}): Promise<DestroyResult[]> {
    return this.#run((commands, run) => commands.destroy(run, options), { mayCreate: false });
  }

  async #run<T>(command: (commands: Commands, run: Run) => Promise<T>, choice?: { mayCreate: boolean }): Promise<T> {
    const commands = await import("./session/index.ts");
    return commands.Session.use(this.#context, { providers: this.#providers }, async (session) =>
      command(commands, await session.startRun(choice)),
    );
  }
}
