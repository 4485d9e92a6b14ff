import { execFileSync, spawnSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type RunResult, repositoryRoot, type Sandbox } from "@purvey/test-support";
import { expect } from "vitest";

export const purvey = [process.execPath, join(repositoryRoot, "dist", "purvey.cjs")];

/** Runs a shell script in which `"$@"` is the command. */
export function runIn(sandbox: Sandbox, script: string, command: string[]): Promise<RunResult> {
  return sandbox.spawn("sh", ["-c", script, "sh", ...command]).finished;
}

/** Each process gets a heap of 128 MB and, where the system enforces it, 400 MB of data in all. */
export function runWithLittleMemory(sandbox: Sandbox, command: string[]): Promise<RunResult> {
  return runIn(sandbox, 'ulimit -c 0; ulimit -d 400000; NODE_OPTIONS=--max-old-space-size=128 exec "$@"', command);
}

export interface FullDisk {
  name: string;
  /** What Purvey says of it. */
  reason: string;
  /** Runs a command while `folder` has room for only so many more KiB. */
  run(sandbox: Sandbox, folder: string, freeKib: number, command: string[]): Promise<RunResult>;
}

const sizeLimit: FullDisk = {
  name: "a limit on file size",
  reason: "the file would be larger than the system allows",
  run: (sandbox, _folder, freeKib, command) => runIn(sandbox, `ulimit -f ${freeKib * 2}; exec "$@"`, command),
};

/** The mount is private to the command, so the folder's content is copied in and out. */
const smallDisk: FullDisk = {
  name: "a full tmpfs",
  reason: "the disk is full",
  async run(sandbox, folder, freeKib, command) {
    const script = `
      set -e; folder=$1; shift
      cp -a "$folder" "$folder.before"
      mount -t tmpfs -o size=1m none "$folder"
      cp -a "$folder.before/." "$folder"
      cat /dev/zero > "$folder/ballast" 2> /dev/null || truncate -s -${freeKib}K "$folder/ballast"
      trap 'rm -r "$folder/ballast" "$folder.before"; cp -a "$folder" "$folder.after"' EXIT
      "$@"`;
    const result = await sandbox.spawn("unshare", ["-rm", "sh", "-c", script, "sh", folder, ...command]).finished;
    rmSync(folder, { recursive: true });
    renameSync(`${folder}.after`, folder);
    return result;
  },
};

const mayMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", import.meta.dirname]).status === 0;

/** Any user can limit the size of files. A real disk is added where the system allows a private mount. */
export const fullDisks: FullDisk[] = mayMount ? [sizeLimit, smallDisk] : [sizeLimit];

/** Runs a command while nothing in `folder` may be written. Root first gives up its right to ignore that. */
export async function runWithReadOnly(sandbox: Sandbox, folder: string, command: string[]): Promise<RunResult> {
  const asOwner = process.getuid() === 0 ? ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] : [];
  execFileSync("chmod", ["-R", "a-w", folder]);
  try {
    return await runIn(sandbox, 'exec "$@"', [...asOwner, ...command]);
  } finally {
    execFileSync("chmod", ["-R", "u+w", folder]);
  }
}

/** A failure that says this, and does not look like a crash. */
export function expectRefusal({ exitCode, stderr }: RunResult, message: string | RegExp): void {
  expect(stderr.slice(0, 2000)).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |\bbug\b|\bE(NOSPC|FBIG|ACCES|ROFS|PIPE)\b/m);
  expect(exitCode).toBe(1);
}
