import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, repositoryRoot, requireAzd, requireProgram, temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { blockWith } from "./docs.ts";

test("a runner with only azd and Node provisions a dynamic project, and finds it unchanged next time", async (context) => {
  const sandbox = createSandbox();
  const [azd, bash] = [await requireAzd(context, sandbox), requireProgram(context, "bash")];
  async function runScript(script, variables) {
    const { exitCode, output } = await sandbox.spawn(bash, ["-ec", script], { variables }).finished;
    expect(exitCode, output).toBe(0);
    return output;
  }

  await sandbox.purvey("init", "--provider", "dynamic");
  const packages = temporaryDirectory();
  symlinkSync(repositoryRoot, join(packages, "purvey"));
  await runScript(`npm() { echo "$PACKAGES"; }\n${blockWith("docs/ci.md", "mkdir")}`, { PACKAGES: packages });

  const programs = temporaryDirectory();
  symlinkSync(azd.path, join(programs, "azd"));
  symlinkSync(process.execPath, join(programs, "node"));
  async function runJob() {
    const variables = { ...azd.variables, CI: "true", PATH: programs, AZD_CONFIG_DIR: createSandbox().configDirectory };
    return /^APP_NAME=(.*)/m.exec(await runScript(blockWith("docs/ci.md", "azd provision"), variables))?.[1];
  }
  const name = await runJob();
  expect(name).toMatch(/^"app-ci-\w{8}"$/);
  expect(await runJob()).toBe(name);
});
