import { ExtensionHost } from "@purvey/extension-host";
import { configSchema } from "./config.ts";
import { scriptsProvider } from "./provider.ts";

await new ExtensionHost()
  // A script's variables are expanded when its turn comes, as they may name the outputs of the scripts before it.
  .withProvisioningProvider("scripts", () => scriptsProvider, { configSchema, expandConfig: false })
  .run();
