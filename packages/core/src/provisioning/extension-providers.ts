import type { ExtensionPool } from "../host/processes/extension-pool.ts";
import { ExternalProvisioningProvider } from "./external-provisioning-provider.ts";
import type { ProviderSource } from "./provider-registry.ts";

/**
 * The providers that extensions supply. No request after Initialize names a layer, and Go extensions ignore a second
 * Initialize, so a provider serves one layer in its extension's shared process and every other in a fresh one.
 */
export function extensionProviders(pool: ExtensionPool): ProviderSource {
  const inSharedProcess = new Set<string>();
  return {
    names: () => pool.claimedNames("provider"),
    async find(name) {
      const shared = await pool.find("provider", name);
      if (!shared) return undefined;
      return async () => {
        if (inSharedProcess.has(name)) {
          const own = await pool.another("provider", shared);
          return new ExternalProvisioningProvider(own, () => own.running.stop());
        }
        inSharedProcess.add(name);
        return new ExternalProvisioningProvider(shared, async () => {});
      };
    },
  };
}
