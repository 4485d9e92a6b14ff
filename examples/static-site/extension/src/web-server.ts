import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { ProvisioningContext, ProvisioningProvider } from "@purvey/extension-host";

/** Its one resource is a server process, which lives for as long as the folder that it serves. */
export const webServer: ProvisioningProvider = {
  plannedOutputs: () => ["SITE_URL", "SITE_ROOT"],

  preview: async (context) => ({
    changes: (await runningUrl(context)) ? [] : [{ action: "create", type: "web server", name: rootOf(context) }],
  }),

  async deploy(context) {
    if (await runningUrl(context)) return { skipped: true };
    context.progress("Starting the server");
    const root = rootOf(context);
    mkdirSync(root, { recursive: true });
    const server = fork(join(import.meta.dirname, "assets", "serve.mjs"), [root], { detached: true, stdio: "ignore" });
    const [url] = await once(server, "message", { signal: context.signal });
    server.disconnect();
    server.unref();
    await context.store.set("url", url);
    return { outputs: { SITE_URL: url, SITE_ROOT: root } };
  },

  async destroy(context) {
    context.progress("Stopping the server");
    rmSync(rootOf(context), { recursive: true, force: true });
    while (await runningUrl(context)) await setTimeout(50, undefined, { signal: context.signal });
  },
};

function rootOf({ projectPath, environment }: ProvisioningContext): string {
  return join(projectPath, ".azure", environment.name, "www");
}

async function runningUrl({ store }: ProvisioningContext): Promise<string | undefined> {
  const url = store.get<string>("url");
  const response = url ? await fetch(url, { method: "HEAD" }).catch(() => undefined) : undefined;
  return response?.headers.get("server") === "static-site" ? url : undefined;
}
