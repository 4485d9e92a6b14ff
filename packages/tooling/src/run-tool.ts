import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root: string = fileURLToPath(new URL("../../..", import.meta.url));

const toolDirectory = join(root, "packages", "tooling", "node_modules", ".bin");

/** Runs one of this package's tools at the repository's root, and ends the task if it fails. */
export function runTool(tool: string, args: readonly string[]): void {
  const shell = process.platform === "win32";
  const { status } = spawnSync(tool, shell ? args.map((arg) => `"${arg}"`) : args, {
    cwd: root,
    env: { ...process.env, PATH: `${toolDirectory}${delimiter}${process.env.PATH}` },
    stdio: "inherit",
    shell,
  });
  if (status !== 0) process.exit(status ?? 1);
}
