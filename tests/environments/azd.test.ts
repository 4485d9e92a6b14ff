import { once } from "node:events";
import { createServer } from "node:http";
import { azdDotenvProblem } from "@purvey/base/variables";
import { formatDotenv } from "@purvey/core/internal/environment";
import { createSandbox } from "@purvey/test-support";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { awkwardText } from "../../packages/core/src/environment/fixtures/awkward-text.ts";

/** One project for both tools. Whatever azd might try to call reaches only a listener that refuses it. */
async function bothTools() {
  const listener = createServer((_request, response) => response.writeHead(403).end()).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close());
  const address = `http://127.0.0.1:${listener.address().port}`;
  const variables = {
    AZURE_DEV_COLLECT_TELEMETRY: "no",
    AZD_SKIP_UPDATE_CHECK: "true",
    AZD_NON_INTERACTIVE: "true",
    AZD_AUTH_ENDPOINT: address,
    AZD_AUTH_KEY: "unused",
    HTTP_PROXY: address,
    HTTPS_PROXY: address,
    NO_PROXY: "127.0.0.1",
  };
  const sandbox = createSandbox({ "azure.yaml": "name: shared\n" });
  const azd = async (...args) => {
    const result = await sandbox.spawn(process.env.AZD_BIN, ["env", ...args], { variables }).finished;
    expect(result.exitCode, result.output).toBe(0);
    return result.stdout;
  };
  return { sandbox, azd, purvey: async (...args) => (await sandbox.purvey("env", ...args)).stdout };
}

describe.skipIf(!process.env.AZD_BIN)("beside the real azd (skipped unless AZD_BIN names it)", () => {
  test("azd reads every value that we write, and its next save breaks none that we did not warn of", async () => {
    const { sandbox, azd, purvey } = await bothTools();
    const generated = fc.sample(awkwardText, { seed: 4, numRuns: 3000 });
    const all = [["AZURE_ENV_NAME", "dev"], ...generated.map((value, index) => [`K${index}`, value])];
    await purvey("new", "dev");
    sandbox.write({ ".azure/dev/.env": formatDotenv(new Map(all)) });
    expect(JSON.parse(await azd("get-values", "-o", "json"))).toEqual(Object.fromEntries(all));

    const safe = all.filter(([key, value]) => !azdDotenvProblem(key, value));
    expect(safe.length).toBeLessThan(all.length);
    sandbox.write({ ".azure/dev/.env": formatDotenv(new Map(safe)) });
    await azd("set", "NEW", "1");
    expect(sandbox.read(".azure/dev/.env")).toBe(formatDotenv(new Map([...safe, ["NEW", "1"]])));
    expect(JSON.parse(await purvey("get-values", "-o", "json"))).toEqual({ ...Object.fromEntries(safe), NEW: "1" });
  });

  test("each tool sees the other's environments, default, values and config", async () => {
    const { azd, purvey } = await bothTools();
    await azd("new", "one");
    await purvey("new", "two", "-l", "westeurope");
    await azd("set", "A", "from azd");
    await purvey("set", "B", "from purvey");
    await azd("config", "set", "app.a", "1");
    await purvey("config", "set", "app.b", "[true]");
    for (const line of ["list", "list -o json", "get-values", "get-values -o json", "get-value A", "config get app"]) {
      const words = (text) => text.split(/\s+/).filter(Boolean);
      expect(words(await purvey(...line.split(" "))), line).toEqual(words(await azd(...line.split(" "))));
    }
  });
});
