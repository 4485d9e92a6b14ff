import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, repositoryRoot, requireAzd } from "@purvey/test-support";
import { expect, test } from "vitest";

const project = (files) => ({ "azure.yaml": `name: shop\ninfra:\n  provider: demo\n  config:\n    files: ${files}\n` });

test.for(["purvey", "azd"])("the demo creates, changes and removes its files under %s", async (host, context) => {
  const sandbox = createSandbox(project('{ a: "in ${AZURE_ENV_NAME}", old/b: b, same: s }'));
  const tool = host === "azd" ? await requireAzd(context, sandbox) : sandbox.purvey;
  const run = async (...args) => (await tool(...args)).output;
  const folder = join(sandbox.projectPath, ".azure", "dev", "demo");
  if (host === "azd") await run("extension", "install", join(repositoryRoot, "dist", "extensions", "purvey.demo.zip"));
  await run("env", "new", "dev");

  expect(await run("provision", "--preview")).toMatch(/create.*old\/b/i);
  expect(existsSync(folder)).toBe(false);
  await run("provision");
  expect(sandbox.read(".azure/dev/demo/a")).toBe("in dev");
  expect(sandbox.read(".azure/dev/.env")).toContain("DEMO_FILE_COUNT=3\n");
  expect(await run("provision")).toContain("no changes");

  sandbox.write(project("{ a: changed, old: now a file, same: s }"));
  const preview = await run("provision", "--preview");
  for (const change of [/delete.* old\/b/i, /modify.* a\b/i, /create.* old\b/i]) expect(preview).toMatch(change);
  expect(preview).not.toContain("same");
  await run("provision");
  expect(sandbox.read(".azure/dev/demo/old")).toBe("now a file");

  await run("down", "--force");
  expect(existsSync(folder)).toBe(false);
  expect(sandbox.read(".azure/dev/.env")).toBe('AZURE_ENV_NAME="dev"\n');
});

test("each layer of the demo has its own folder, inside the demo's", async () => {
  const layer = (name) => `    - { name: "${name}", path: infra, config: { files: { who: "${name}" } } }\n`;
  const sandbox = createSandbox({
    "azure.yaml": `name: shop\ninfra:\n  provider: demo\n  layers:\n${layer("a")}${layer("..")}`,
  });
  await sandbox.purvey("env", "new", "dev");
  await sandbox.purvey("provision");
  expect(sandbox.read(".azure/dev/demo/%2E%2E/who")).toBe("..");
  await sandbox.purvey("down", "..", "--force");
  expect(sandbox.read(".azure/dev/demo/a/who")).toBe("a");
});
