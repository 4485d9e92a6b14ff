import { ExtensionHost } from "@purvey/extension-host";
import { configSchema } from "./config.ts";
import { createProvider } from "./provider.ts";
import { openTofu, terraform } from "./tool.ts";

const settings = {
  configSchema,
  // Only `variables` is expanded, and only for a plan: a destroy must work after the values are gone.
  expandConfig: false,
  // An interrupted tool finishes the calls that it has begun before it saves its state.
  shutdownGraceMs: 60 * 60 * 1000,
};

await new ExtensionHost()
  .withProvisioningProvider(openTofu.provider, () => createProvider(openTofu), settings)
  .withProvisioningProvider(terraform.provider, () => createProvider(terraform), { ...settings, purveyOnly: true })
  .run();
