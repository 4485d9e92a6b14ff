import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, type TestContext } from "vitest";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";
import { temporaryDirectory } from "./temporary-directory.ts";

export interface TerminalWindow {
  /** The scrollback and the screen, as a user would read them. When the program ends, `exit <code>` follows. */
  text(): string;
  /** Resolves to the text once it matches. */
  waitFor(expected: string | RegExp): Promise<string>;
  /** Text to type, or tmux's names for keys, such as `Enter`, `Down` and `C-c`. */
  press(...keys: string[]): void;
  /** Fills in one of tmux's formats, such as `#{cursor_flag}`. */
  query(format: string): string;
  /** Hangs up, as closing the window does. */
  close(): void;
}

/** Runs a program in the sandbox on a real terminal, which a private tmux server provides. */
export function openWindow(
  context: Pick<TestContext, "skip">,
  sandbox: Sandbox,
  command: string[],
  { columns = 80, rows = 24 }: { columns?: number; rows?: number } = {},
): TerminalWindow {
  const program = requireProgram(context, "tmux");
  const folder = temporaryDirectory({ "tmux.conf": "set -g history-limit 50000\nset -g status off\n" });
  const server = ["-u", "-f", join(folder, "tmux.conf"), "-S", join(folder, "socket")];
  const options = {
    cwd: sandbox.projectPath,
    env: { ...sandbox.variables, LANG: "C.UTF-8" },
    encoding: "utf8",
  } as const;
  const tmux = (...args: string[]): string => execFileSync(program, [...server, ...args], options);

  const script = 'trap : INT; "$@"; echo "exit $?"; read line';
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), "sh", "-c", script, "sh", ...command);
  let isOpen = true;
  function close(): void {
    if (isOpen) tmux("kill-session");
    isOpen = false;
  }
  onTestFinished(close);

  const text = (): string => tmux("capture-pane", "-p", "-S", "-").trimEnd();
  return {
    text,
    close,
    async waitFor(expected) {
      let seen = "";
      const look = (): string => {
        seen = text();
        return seen;
      };
      await expect.poll(look, { timeout: 60_000, interval: 100 }).toMatch(expected);
      return seen;
    },
    press: (...keys) => void tmux("send-keys", "--", ...keys),
    query: (format) => tmux("display-message", "-p", format).trim(),
  };
}
