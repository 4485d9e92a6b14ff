import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./run-tool.ts";

const commands = [
  "extension install purvey.demo",
  "env new dev",
  "provision --preview",
  "provision",
  "env get-values",
  "down --force",
];

/** Takes a copy of `examples/demo` through its whole life. It leaves nothing behind, in the user's config or elsewhere. */
export function demo(): void {
  const folder = mkdtempSync(join(tmpdir(), "purvey-demo-"));
  const cwd = join(folder, "project");
  const env = { ...process.env, AZD_CONFIG_DIR: join(folder, "config"), AZURE_ENV_NAME: undefined };
  // Ctrl-C is for the command that is running, whose failure then ends the demo.
  process.on("SIGINT", () => {});
  try {
    cpSync(join(root, "examples", "demo"), cwd, { recursive: true, filter: (path) => !path.endsWith(".azure") });
    for (const command of commands) {
      console.log(`\n$ purvey ${command}`);
      const args = [join(root, "dist", "purvey.cjs"), ...command.split(" ")];
      const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: "inherit" });
      process.exitCode = status ?? 1;
      if (status !== 0) return;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
