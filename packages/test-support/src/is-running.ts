import { spawnSync } from "node:child_process";

/** Whether a process is alive. One that has exited does not count, even if nobody has collected it yet. */
export function isRunning(pid: number | string): boolean {
  const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  if (error) throw error;
  return /^\s*[^\sZ]/.test(stdout);
}
