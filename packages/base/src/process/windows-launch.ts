import { PurveyError } from "../errors.ts";
import { findProgram, type Variables, windowsVariable } from "./find-program.ts";

export interface Launch {
  file: string;
  args: readonly string[];
  variables: Variables;
  /** The arguments are quoted already. */
  verbatim: boolean;
}

/** How Windows starts a program, or undefined if there is none of that name. Only cmd.exe can run a batch file. */
export function windowsLaunch(
  command: string,
  args: readonly string[],
  given: Variables,
  cwd: string,
): Launch | undefined {
  const variables = oneSpellingEach(given);
  const file = findProgram(command, variables, "win32", cwd);
  if (file === undefined) return undefined;
  if (!/\.(cmd|bat)$/i.test(file)) return { file, args, variables, verbatim: false };

  if (args.some((arg) => /[\r\n]/.test(arg))) {
    throw new PurveyError("program_not_started", `"${command}" is a batch file, which cannot take a line break.`, {
      suggestion: "Pass the text in a variable or a file.",
    });
  }
  const line = [file, ...args].map(quoteForBatch).join(" ");
  const shell = windowsVariable(variables, "COMSPEC") || "cmd.exe";
  return { file: shell, args: ["/d", "/e:on", "/v:off", "/s", "/c", `"${line}"`], variables, verbatim: true };
}

/**
 * Between quotes, cmd.exe gives meaning only to `"` and `%`. A doubled quote keeps the rest quoted, however often the
 * batch file passes it on. `%` has no escape, but an empty slice of a variable after it ends the search for a name.
 */
function quoteForBatch(arg: string): string {
  if (/^[\w.:/\\@+-]+$/.test(arg)) return arg;
  const backslashesDoubled = arg.replace(/\\+/g, (run, at: number) =>
    (arg[at + run.length] ?? '"') === '"' ? run + run : run,
  );
  return `"${backslashesDoubled.replaceAll('"', '""').replaceAll("%", "%%cd:~,%")}"`;
}

/** Given both `Path` and `PATH`, Node would pass on whichever sorts first. */
function oneSpellingEach(variables: Variables): Variables {
  const defined = Object.entries(variables).filter(([, value]) => value !== undefined);
  return Object.fromEntries(new Map(defined.map((entry) => [entry[0].toUpperCase(), entry])).values());
}
