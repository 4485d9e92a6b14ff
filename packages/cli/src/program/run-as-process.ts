import { closeSync } from "node:fs";
import { PurveyError } from "@purvey/base";
import { Terminal } from "../terminal/terminal.ts";
import type { Program } from "./command.ts";
import { runProgram } from "./run-program.ts";

/** Runs the process's own command line, shows its failure if it fails, and exits. */
export async function runAsProcess(program: Program): Promise<never> {
  const terminal = new Terminal(process);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => terminal.interrupts.receive(signal));
  process.on("exit", () => terminal.close());
  // On its way out Node resets the terminal's modes, and crashes if the terminal has gone.
  process.once("SIGHUP", () => process.on("exit", closeStandardStreams));

  // After a stray exception the command gets to unwind, as it may have a tool running that must save its state.
  let crash: { error: unknown } | undefined;
  process.on("uncaughtException", (error) => {
    crash ??= { error };
    terminal.interrupts.abort();
  });
  const stuck = new Promise<never>((_, reject) => {
    process.on("beforeExit", () => reject(new Error("The command was waiting for something that cannot happen.")));
  });
  let exitCode: number;
  try {
    const finished = runProgram(process.argv.slice(2), { program, terminal, cwd: workingFolder() });
    exitCode = (await Promise.race([finished, stuck])) ?? terminal.interrupts.exitCode ?? 0;
    if (crash) throw crash.error;
  } catch (error) {
    terminal.showFailure(crash ? crash.error : error);
    exitCode = terminal.interrupts.exitCode ?? 1;
  }
  const complete = await terminal.flush();
  process.exit(exitCode || (complete ? 0 : 1));
}

function closeStandardStreams(): void {
  for (const descriptor of [0, 1, 2]) closeSync(descriptor);
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch (cause) {
    const suggestion = "Change to a folder that exists.";
    throw new PurveyError("folder_not_found", "The working folder no longer exists.", { suggestion, cause });
  }
}
