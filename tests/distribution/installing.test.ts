import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findProgram } from "@purvey/base/process";
import { createSandbox, repositoryRoot, requireProgram, temporaryDirectory } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { freshClone, run } from "./npm.ts";

/** Provisions the demo with the `purvey` that npm put in `binDirectory`. */
async function expectProvisions(binDirectory) {
  const sandbox = createSandbox({ "azure.yaml": readFileSync(join(repositoryRoot, "examples/demo/azure.yaml")) });
  const purvey = findProgram("purvey", { PATH: binDirectory }, process.platform);
  expect(purvey).toBeDefined();
  for (const command of ["extension install purvey.demo", "env new dev", "provision"]) {
    const { exitCode, output } = await sandbox.spawn(purvey, command.split(" ")).finished;
    expect(exitCode, output).toBe(0);
  }
  expect(sandbox.read(".azure/dev/demo/hello.txt")).toBe("Hello from dev!");
}

describe.skipIf(process.platform === "win32")("Purvey", { timeout: 600_000 }, () => {
  test("runs the demo in a fresh clone, and again after a plain npm install", async (context) => {
    requireProgram(context, "git");
    const clone = freshClone();
    expect(await run(clone, "npm", "run", "demo")).toMatch(/DEMO_FILE_COUNT=2\n.*\$ purvey down --force/s);
    await run(clone, "npm", "install");
    expect(await run(clone, "npm", "run", "demo")).toContain("DEMO_FILE_COUNT=2");
    expect(await run(clone, "npm", "test", "--", "terminal/text.test")).toContain("passed");
    expect(await run(clone, "git", "status", "--porcelain")).toBe("");
  });

  test("installs from the tarball of npm pack, with all that the build made", async (context) => {
    requireProgram(context, "git");
    const clone = freshClone();
    const [{ filename }] = JSON.parse(await run(clone, "npm", "pack", "--json"));
    const user = temporaryDirectory({ "package.json": "{}" });
    await run(user, "npm", "install", join(clone, filename));

    const files = (root) =>
      readdirSync(join(root, "dist"), { recursive: true }).filter((name) => !name.includes(".cache"));
    expect(files(join(user, "node_modules", "purvey")).sort()).toEqual(files(clone).sort());
    expect(existsSync(join(user, "node_modules/purvey/dist/THIRD-PARTY-NOTICES.txt"))).toBe(true);
    await expectProvisions(join(user, "node_modules", ".bin"));
  });

  test("installs from a git URL", async (context) => {
    requireProgram(context, "git");
    const user = temporaryDirectory({ "package.json": "{}" });
    await run(user, "npm", "install", `git+${pathToFileURL(freshClone())}`);
    await expectProvisions(join(user, "node_modules", ".bin"));
  });

  test("installs globally from a git URL, and over an earlier install", async (context) => {
    requireProgram(context, "git");
    const prefix = temporaryDirectory();
    for (const clone of [freshClone(), freshClone()]) {
      await run(prefix, "npm", "install", "--global", "--prefix", prefix, `git+${pathToFileURL(clone)}`);
      await expectProvisions(join(prefix, "bin"));
    }
  });
});
