// The one script behind every `npm run`. It needs only Node and npm: it installs the workspace with pnpm when the
// lockfile has changed, then hands the task to src/tasks.ts.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const pnpm = "pnpm@10.34.9";
const root = fileURLToPath(new URL("../..", import.meta.url));
const tooling = join(root, "packages", "tooling");
const [task, ...args] = process.argv.slice(2);

// pnpm runs the root's `prepare` script too.
if (task === "prepare" && process.env.PURVEY_BOOTSTRAPPING) process.exit(0);

// npm passes its own flags on as variables, and these would make pnpm install globally or without the tools.
const inheritedFlag = /^npm_config_(global|prefix|location|omit|production|dry_run)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inheritedFlag.test(name)));

installWorkspace();
run(process.execPath, ["--import", "tsx", join(tooling, "src", "tasks.ts"), task, ...args], { cwd: tooling });

function installWorkspace() {
  const lockfile = readFileSync(join(root, "pnpm-lock.yaml"), "utf8");
  const stamp = join(root, "node_modules", ".installed-lockfile");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lockfile) return;
  run("npx", ["--yes", pnpm, "install", "--frozen-lockfile", "--prod=false"], {
    cwd: root,
    env: { ...env, PURVEY_BOOTSTRAPPING: "1" },
    shell: process.platform === "win32",
    // Whoever runs `npm pack --json` reads stdout.
    stdio: ["ignore", 2, 2],
  });
  writeFileSync(stamp, lockfile);
}

function run(command, commandArgs, options) {
  const { status, error } = spawnSync(command, commandArgs, { env, stdio: "inherit", ...options });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}
