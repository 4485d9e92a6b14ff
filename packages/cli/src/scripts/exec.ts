import { constants } from "node:os";
import { runProcess } from "@purvey/base/process";
import type { Context } from "@purvey/core";
import { scriptVariables } from "@purvey/core/internal/hooks";
import { openEnvironment } from "../environments/open.ts";

/** Resolves to the program's exit code, or, as a shell would, to 128 plus the number of the signal that ended it. */
export async function exec(context: Context, command: string, args: string[]): Promise<number> {
  const { cwd, platform, signal } = context;
  const variables = scriptVariables(context, await openEnvironment(context));
  const exit = await context.console.lendTerminal(() =>
    runProcess({ command, args, cwd, variables, stdio: "inherit", platform, signal }),
  );
  return exit.signal ? 128 + constants.signals[exit.signal] : (exit.exitCode ?? 1);
}
