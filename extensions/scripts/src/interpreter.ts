import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PurveyError } from "@purvey/extension-host";
import { readTextFile } from "@purvey/extension-host/files";
import { findProgram } from "@purvey/extension-host/process";
import type { Script } from "./script.ts";

type Variables = Readonly<Record<string, string | undefined>>;

/** The path of the program that runs a script. */
export function findInterpreter({ kind, name }: Script, variables: Variables, platform: NodeJS.Platform): string {
  const windows = platform === "win32";
  const programs = kind === "sh" ? ["bash"] : windows ? ["pwsh", "powershell"] : ["pwsh"];
  const [found] = programs.flatMap((program) => findProgram(program, variables, platform) ?? []);
  if (found) return found;
  const forBash = windows
    ? 'Install Git for Windows (https://gitforwindows.org), or give the entry a "windows" block.'
    : "Install bash with the system's package manager.";
  throw new PurveyError("program_not_found", `The script "${name}" needs ${programs[0]}, which is not on PATH.`, {
    suggestion: kind === "sh" ? forBash : "Install PowerShell 7: https://aka.ms/powershell",
    category: "dependency",
  });
}

/** Gives `use` the interpreter's arguments, which are good until it settles. */
export async function withArguments<T>(
  { kind, file }: Script,
  platform: NodeJS.Platform,
  use: (args: string[]) => Promise<T>,
): Promise<T> {
  if (kind === "pwsh") return use(["-NoProfile", "-NonInteractive", "-File", file]);
  const forBash = (path: string): string[] => [platform === "win32" ? path.replaceAll("\\", "/") : path];
  if (!isWindowsText(file)) return use(forBash(file));
  // Bash cannot read such a file. The copy sits beside it, because scripts find their neighbours through `$0`.
  const copy = join(dirname(file), `.purvey-${process.pid}-${basename(file)}`);
  try {
    writeFileSync(copy, (readTextFile(file) ?? "").replaceAll("\r\n", "\n"), { mode: 0o700 });
    return await use(forBash(copy));
  } finally {
    rmSync(copy, { force: true });
  }
}

/** Whether a file starts with a byte order mark, or its first line ends in CRLF. */
function isWindowsText(file: string): boolean {
  return /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff|[^\n]*\r\n)/.test(readFileSync(file, "latin1"));
}
