import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, repositoryRoot, requireProgram } from "@purvey/test-support";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";

function fitsSchema(provider, config) {
  const schema = JSON.parse(readFileSync(join(repositoryRoot, "schemas", `${provider}-config.schema.json`), "utf8"));
  return new Ajv({ strict: false }).validate(schema, config);
}

test.for([
  { provider: "demo", output: "DEMO_FILE_COUNT=1" },
  { provider: "dynamic", output: 'APP_NAME="app-project-' },
  { provider: "scripts", output: 'GREETING="Hello from project"', program: "bash" },
  { provider: "opentofu", output: 'SITE_NAME="site-project"', program: "tofu" },
])("the starter of $provider fits its schema and provisions", async ({ provider, output, program }, context) => {
  if (program) requireProgram(context, program);
  const sandbox = createSandbox();
  await sandbox.purvey("init", "--provider", provider);
  expect(fitsSchema(provider, parse(sandbox.read("azure.yaml")).infra.config ?? {})).toBe(true);
  await sandbox.purvey("provision");
  expect(sandbox.read(".azure/project/.env")).toContain(output);
});

test("the PowerShell starter does what the Bash one does, also beside other scripts", async (context) => {
  requireProgram(context, "pwsh");
  const sandbox = createSandbox({ "infra/ps/other.sh": "" });
  Object.assign(sandbox.variables, { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" });
  await sandbox.purvey("init", "--provider", "scripts", "--layer", "ps");
  sandbox.write({ "azure.yaml": sandbox.read("azure.yaml").replaceAll("windows:", "posix:") });
  expect((await sandbox.purvey("provision")).output).toContain("infra/ps/provision.ps1");
  expect(sandbox.read(".azure/project/.env")).toContain('GREETING="Hello from project"');
  await sandbox.purvey("down", "--force");
  expect(() => sandbox.read("infra/ps/outputs.json")).toThrow("ENOENT");
});

test.for([
  ["demo", { files: { "a/b.txt": "text", count: 1 } }, true],
  ["demo", { files: ["a.txt"] }, false],
  ["demo", { files: { "../a.txt": "text" } }, false],
  ["demo", { files: { "a.txt": { nested: true } } }, false],
  ["dynamic", { anything: [1], "acme:key": "x", storeSecrets: ["KEY"] }, true],
  ["dynamic", { storeSecrets: "KEY" }, false],
])("the schema of %s says of %j: %s", ([provider, config, fits]) => {
  expect(fitsSchema(provider, config)).toBe(fits);
});
