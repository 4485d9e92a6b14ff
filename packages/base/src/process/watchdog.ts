import { spawn } from "node:child_process";

/** `read` returns only when the pipe closes, which the system does however its writer ends. */
const script = 'read -r _; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/** Ends a POSIX process group if this process dies with no chance to. Returns what calls that off. */
export function startWatchdog(groupId: number): () => void {
  const watchdog = spawn("/bin/sh", ["-c", script, "purvey-watchdog", String(groupId)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // The program can run without one.
  watchdog.on("error", () => {});
  return () => void watchdog.kill("SIGKILL");
}
