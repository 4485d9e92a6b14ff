import type { Transport } from "@connectrpc/connect";
import type { Runtime } from "../runtime/runtime.ts";
import { type ConfigClient, userConfig } from "./config-client.ts";
import { type EnvironmentClient, environmentClient } from "./environment-client.ts";
import { type ProjectClient, projectClient } from "./project-client.ts";
import { type PromptClient, promptClient } from "./prompt-client.ts";
import { type HostServices, serviceLoader } from "./services.ts";

/** What an extension can ask of its host. A call that fails throws a `PurveyError`. */
export interface HostClient {
  readonly environment: EnvironmentClient;
  readonly project: ProjectClient;
  readonly prompt: PromptClient;
  /** `config.json` in the user's config directory. */
  readonly userConfig: ConfigClient;
  /** Any of azd's services, for what the members above do not cover. */
  service<Name extends keyof HostServices>(name: Name): Promise<HostServices[Name]>;
}

export function createHostClient(transport: Transport, variables: Runtime["variables"]): HostClient {
  const service = serviceLoader(transport, variables.AZD_ENVIRONMENT);
  return {
    environment: environmentClient(service, variables.AZD_ENVIRONMENT),
    project: projectClient(service),
    prompt: promptClient(service),
    userConfig: userConfig(service),
    service,
  };
}
