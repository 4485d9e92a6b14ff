import type { ProviderDefinition } from "../provisioning/provider.ts";
import type { Kind } from "./registration.ts";

export const provisioningProviders: Kind<ProviderDefinition> = {
  noun: "provisioning provider",
  capability: "provisioning-provider",
  providerType: "provisioning-provider",
  load: async () => (await import("../provisioning/provisioning-stream.ts")).provisioningStream,
};
