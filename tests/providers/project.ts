import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { createSandbox, refuseOutboundCalls, repositoryRoot, requireAzd, requireProgram } from "@purvey/test-support";
import { vi } from "vitest";
import { stringify } from "yaml";

/** A sandbox with the environment "dev", and `infra` in its azure.yaml. */
export function createProject(infra, files = {}) {
  const sandbox = createSandbox({
    ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
    ".azure/dev/.env": 'AZURE_ENV_NAME="dev"\n',
    ...files,
  });
  const project = Object.assign(sandbox, {
    setInfra: (changed) => sandbox.write({ "azure.yaml": stringify({ name: "app", infra: changed }) }),
    path: (name) => join(sandbox.projectPath, name),
    has: (name) => existsSync(project.path(name)),
    values: async (...flags) => JSON.parse((await sandbox.purvey("env", "get-values", "-o", "json", ...flags)).stdout),
  });
  project.setInfra(infra);
  return project;
}

/** Like `createProject`, for a test that needs `program` and must not call out. */
export async function createToolProject(context, program, infra, files) {
  requireProgram(context, program);
  const project = createProject(infra, files);
  Object.assign(project.variables, await refuseOutboundCalls(), { CHECKPOINT_DISABLE: "1" });
  return project;
}

export function copyExample(name, project) {
  const filter = (path) => ![".azure", "outputs.json"].includes(basename(path));
  cpSync(join(repositoryRoot, "examples", name), project.projectPath, { recursive: true, filter });
}

/** The real azd, with these built-in extensions installed by azd itself. */
export async function azdWith(context, project, ...ids) {
  const azd = await requireAzd(context, project);
  for (const id of ids) await azd("extension", "install", join(repositoryRoot, "dist", "extensions", `${id}.zip`));
  return azd;
}

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 50 });
}

/** One that has ended and not yet been reaped does not count. */
export function isRunning(pid) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
}
