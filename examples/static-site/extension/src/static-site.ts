import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PurveyError, type ServiceTarget } from "@purvey/extension-host";

/** Copies a service's folder to the web server, and puts its `env` values in place of `%NAME%` on the home page. */
export const staticSite: ServiceTarget = {
  deploy({ service, environment, progress }) {
    const { SITE_ROOT: root, SITE_URL: url } = environment.values;
    if (!root || !url) {
      throw new PurveyError("not_provisioned", "There is no server to deploy to.", { suggestion: "Provision first." });
    }
    progress("Copying files");
    for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
    cpSync(service.path, root, { recursive: true });
    const page = join(root, "index.html");
    const filled = readFileSync(page, "utf8").replace(/%(\w+)%/g, (mark, name) =>
      escapeHtml(service.env[name] ?? mark),
    );
    writeFileSync(page, filled);
    return { endpoints: [url] };
  },
};

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
