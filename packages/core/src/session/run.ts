import type { Context } from "../context.ts";
import type { Environment } from "../environment/index.ts";
import type { ExtensionPool } from "../host/processes/extension-pool.ts";
import type { Project } from "../project/index.ts";
import type { ProviderRegistry } from "../provisioning/provider-registry.ts";
import type { InTurn } from "../waiting.ts";

/** What a command on one environment of a project works with. */
export interface Run {
  readonly context: Context;
  readonly project: Project;
  readonly environment: Environment;
  readonly extensions: ExtensionPool;
  readonly providers: ProviderRegistry;
  /** Hooks and event handlers take turns, even those of layers or services that run side by side. */
  readonly inTurn: InTurn;
}
