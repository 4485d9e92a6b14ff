import { existsSync } from "node:fs";
import { join } from "node:path";
import { ExtensionHost, PurveyError } from "@purvey/extension-host";
import { staticSite } from "./static-site.ts";
import { webServer } from "./web-server.ts";

await new ExtensionHost()
  .withProvisioningProvider("web-server", () => webServer)
  .withServiceTarget("static-site", () => staticSite)
  .withValidationCheck("has_home_page", async ({ client }) =>
    (await client.project.get()).services
      .filter(({ host, path }) => host === "static-site" && !existsSync(join(path, "index.html")))
      .map(({ name, path }) => ({
        severity: "error",
        message: `Service "${name}" has no home page.`,
        suggestion: `Add index.html to ${path}.`,
      })),
  )
  .withServiceEventHandler(
    "postdeploy",
    async ({ environment, signal }) => {
      const { ok, status } = await fetch(`${environment.values.SITE_URL}`, { signal });
      if (!ok) throw new PurveyError("site_unhealthy", `The deployed site answers with status ${status}.`);
    },
    { host: "static-site" },
  )
  .run();
