import { PurveyError } from "@purvey/extension-host";
import { type ProcessResult, runProcess } from "@purvey/extension-host/process";
import type { Context } from "./config.ts";
import { describeDiagnostic, toolFailure } from "./diagnostics.ts";
import type { Diagnostic, Message } from "./formats.ts";
import { lookupIn } from "./inputs.ts";
import type { Secrets } from "./secrets.ts";
import { findTool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

/** What all the commands of one call share. */
export interface Job {
  context: Context;
  workspace: Workspace;
  secrets: Secrets;
  /** Held back until the end of the call, when the most is known of what to mask. */
  warnings: Set<string>;
}

export type Command = "init" | "plan" | "apply" | "show";

const progressTypes = /^(apply_|provision_progress|refresh_start|change_summary|state_lock_acquire)/;
const maxPlainLines = 40;

/** Runs one command of the tool, and shows its progress. The message of a failure is not yet masked. */
export async function runTool(job: Job, command: Command, args: readonly string[]): Promise<ProcessResult> {
  const { context, workspace, secrets, warnings } = job;
  const errors: Diagnostic[] = [];
  const plainLines: string[] = [];

  function onLine(line: string, stream: "stdout" | "stderr"): void {
    if (stream === "stderr") {
      if (plainLines.push(line) > maxPlainLines) plainLines.shift();
      return;
    }
    if (command === "show") return;
    const { type = "", "@message": text = "", diagnostic } = parseMessage(line);
    if (diagnostic?.severity === "error") errors.push(diagnostic);
    // The flag is azd's convention, and nothing that the user could change.
    else if (diagnostic && diagnostic.summary !== "Deprecated flag: -state")
      warnings.add(describeDiagnostic(diagnostic, workspace));
    // A new resource's id may be a secret that no plan could have shown.
    else if (progressTypes.test(type)) context.progress(secrets.hide(text.replace(/ \[\w+=.*\]$/s, "")));
    else if (line.startsWith("- Installing ")) context.progress(line.slice(2));
  }

  const { timeout } = context.config;
  try {
    const result = await runProcess({
      command: findTool(workspace.tool),
      args: [command, "-no-color", ...args],
      cwd: workspace.moduleFolder,
      variables: variablesOf(job),
      signal: context.signal,
      timeoutMs: timeout && timeout * 1000,
      // One interrupt makes the tool stop its plugins, save its state and unlock it. A second would make it quit at once.
      stop: { signal: "SIGINT", alone: true, graceMs: Number.POSITIVE_INFINITY },
      collectStdout: command === "show",
      onLine,
    });
    // With -detailed-exitcode, 2 stands for a plan that has changes.
    if (result.exitCode === 0 || (command === "plan" && result.exitCode === 2)) return result;
    throw toolFailure(workspace, command, result, errors, plainLines);
  } catch (error) {
    if (!PurveyError.is(error, "program_timed_out")) throw error;
    const message = `"${workspace.tool.program} ${command}" did not finish within ${timeout} s and was interrupted.`;
    throw new PurveyError("tool_timed_out", message, {
      suggestion: "What was done is in the state. If it needs longer, raise config.timeout in azure.yaml.",
      origin: "tool",
    });
  }
}

function parseMessage(line: string): Message {
  try {
    return line.startsWith("{") ? JSON.parse(line) : {};
  } catch {
    return {};
  }
}

/** As in azd, the tool gets the process's variables and not those of `.env`. */
function variablesOf({ context, workspace }: Job): Record<string, string | undefined> {
  const lookup = lookupIn(context);
  return {
    ...process.env,
    AZD_SERVER: undefined,
    AZD_ACCESS_TOKEN: undefined,
    ARM_SUBSCRIPTION_ID: lookup("AZURE_SUBSCRIPTION_ID") || lookup("ARM_SUBSCRIPTION_ID"),
    TF_DATA_DIR: workspace.dataFolder,
    TF_IN_AUTOMATION: "1",
    // Nobody would see the result of Terraform's check for updates.
    CHECKPOINT_DISABLE: "1",
  };
}
