import { createSandbox } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { serve } from "../../packages/core/src/extensions/fixtures/test-host.ts";
import { authorFolder, projectUsing } from "./author-folder.ts";

/** One project for both tools. Whatever azd might try to call reaches only a listener that hands out a token. */
async function bothTools() {
  const token = JSON.stringify({ status: "success", token: "offline", expiresOn: "2999-01-01T00:00:00Z" });
  const { origin } = await serve((_request, response) => response.end(token));
  const variables = {
    AZURE_DEV_COLLECT_TELEMETRY: "no",
    AZD_SKIP_UPDATE_CHECK: "true",
    AZD_NON_INTERACTIVE: "true",
    AZD_AUTH_ENDPOINT: origin,
    AZD_AUTH_KEY: "unused",
    HTTP_PROXY: origin,
    HTTPS_PROXY: origin,
    NO_PROXY: "127.0.0.1",
  };
  const sandbox = createSandbox({ ...projectUsing("dns"), ...authorFolder() });
  async function azd(...args) {
    const result = await sandbox.spawn(process.env.AZD_BIN, args, { variables }).finished;
    expect(result.exitCode, result.output).toBe(0);
    return result;
  }
  return { sandbox, azd };
}

describe.skipIf(!process.env.AZD_BIN)("beside the real azd (skipped unless AZD_BIN names it)", () => {
  test("azd installs our bundle, runs it, and follows the edits to a link", async () => {
    const { sandbox, azd } = await bothTools();
    await sandbox.purvey("extension", "pack", "dns", "--output", "dns.zip");
    await azd("extension", "install", "dns.zip");
    await azd("provision");
    expect(sandbox.read(".azure/dev/.env")).toContain('RECORD="first"');
    await sandbox.purvey("extension", "link", "dns");
    sandbox.write(authorFolder({ record: "second" }));
    await azd("provision");
    expect(sandbox.read(".azure/dev/.env")).toContain('RECORD="second"');
  });

  test("azd installs from our registry, and both tools then print the same JSON", async () => {
    const { sandbox, azd } = await bothTools();
    await sandbox.purvey("extension", "publish", "dns");
    sandbox.write(authorFolder({ version: "1.1.0" }));
    await sandbox.purvey("extension", "publish", "dns");
    await sandbox.purvey("extension", "source", "add", "-n", "local", "-l", "registry.json");
    await azd("extension", "install", "acme.dns", "--version", "1.0.0");
    const agree = async (...args) => {
      const command = ["extension", ...args, "-o", "json"];
      expect(JSON.parse((await sandbox.purvey(...command)).stdout)).toEqual(JSON.parse((await azd(...command)).stdout));
    };
    await agree("list", "--installed");
    await agree("show", "acme.dns");
    await agree("source", "list");
    await sandbox.purvey("extension", "update", "acme.dns");
    await agree("update", "--all");
    await azd("extension", "uninstall", "acme.dns");
    expect((await sandbox.purvey("extension", "list", "--installed", "-o", "json")).stdout).toBe("[]\n");
  });
});
