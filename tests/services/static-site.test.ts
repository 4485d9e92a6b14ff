import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, repositoryRoot } from "@purvey/test-support";
import { expect, test } from "vitest";

test("the static site example goes up, is served, and comes down", async () => {
  const sandbox = createSandbox();
  cpSync(join(repositoryRoot, "examples", "static-site"), sandbox.projectPath, { recursive: true });
  await sandbox.purvey("extension", "install", "./extension");

  const [page, aside] = ["index.html", "index.txt"].map((name) => join(sandbox.projectPath, "site", name));
  renameSync(page, aside);
  expect(await sandbox.run(["up", "-e", "dev"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no home page"),
  });
  renameSync(aside, page);

  const { stdout } = await sandbox.purvey("up");
  const url = (await sandbox.purvey("env", "get-value", "SITE_URL")).stdout.trim();
  expect(await (await fetch(url)).text()).toContain("<h1>Hello from dev</h1>");
  expect(sandbox.read(".azure/dev/demo/notes/where.txt")).toBe(`The site is at ${url}`);
  expect(stdout).toContain("Handling postdeploy of web");
  expect(stdout).toContain(`Open ${url} in a browser.`);
  expect((await sandbox.purvey("provision")).stdout.match(/^Skipped/gm)).toHaveLength(2);

  await sandbox.purvey("down", "--force");
  await expect(fetch(url)).rejects.toThrow();
  expect(sandbox.read(".azure/dev/.env")).not.toContain("SITE_");
});
