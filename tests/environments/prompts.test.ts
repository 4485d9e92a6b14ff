import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, openWindow, repositoryRoot } from "@purvey/test-support";
import { expect, test } from "vitest";

const env = (...args) => [process.execPath, join(repositoryRoot, "dist", "purvey.cjs"), "env", ...args];
const project = { "azure.yaml": "", ".azure/dev/.env": "", ".azure/prod/.env": "" };

test("env select offers the environments", async (context) => {
  const sandbox = createSandbox(project);
  const window = openWindow(context, sandbox, env("select"));
  await window.waitFor("prod");
  window.press("Down", "Enter");
  await window.waitFor("exit 0");
  expect(JSON.parse(sandbox.read(".azure/config.json")).defaultEnvironment).toBe("prod");
});

test.for([
  ["Enter", "Nothing was removed.", true],
  ["y", 'Removed environment "dev".', false],
])("env remove, answered with %s, says: %s", async ([key, message, remains], context) => {
  const sandbox = createSandbox(project);
  const window = openWindow(context, sandbox, env("remove", "dev"));
  await window.waitFor("Remove environment");
  window.press(key);
  expect(await window.waitFor("exit 0")).toContain(message);
  expect(existsSync(join(sandbox.projectPath, ".azure", "dev"))).toBe(remains);
});
