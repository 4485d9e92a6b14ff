import { posix } from "node:path";
import { PurveyError } from "@purvey/extension-host";
import { describeExit, type ProcessResult } from "@purvey/extension-host/process";
import { plural } from "@purvey/extension-host/text";
import type { Diagnostic } from "./formats.ts";
import type { Workspace } from "./workspace.ts";

const maxErrorsShown = 10;

/** Leaves out the source line and the values that the tool would quote, as they may be secret. */
export function describeDiagnostic({ summary, detail, address, range }: Diagnostic, { layerPath }: Workspace): string {
  // A line of the generated variables file would mean nothing to the user.
  const isGenerated = range?.filename.endsWith(".tfvars.json") && range.filename.includes(".run-");
  const place = range && !isGenerated ? `${posix.join(layerPath, range.filename)}:${range.start.line}: ` : "";
  const heading = `${place}${summary}${address ? ` (${address})` : ""}`;
  return detail ? `${heading}\n${indent(detail)}` : heading;
}

/** Why a command of the tool failed: its errors, or failing those its plain output. Not yet masked. */
export function toolFailure(
  workspace: Workspace,
  command: string,
  result: ProcessResult,
  errors: readonly Diagnostic[],
  plainLines: readonly string[],
): PurveyError {
  const shown = errors.slice(0, maxErrorsShown).map((error) => describeDiagnostic(error, workspace));
  if (errors.length > shown.length) shown.push(`${plural(errors.length - shown.length, "more error")}.`);
  const reasons = (shown.length > 0 ? shown : plainLines).join("\n");
  const message = `"${workspace.tool.program} ${command}" ${describeExit(result)}.${reasons && `\n${indent(reasons)}`}`;
  const isLocked = reasons.includes("Error acquiring the state lock");
  return new PurveyError(isLocked ? "state_locked" : "tool_failed", message, {
    suggestion: isLocked ? lockAdvice(workspace) : advice(workspace, command, reasons),
    origin: "tool",
  });
}

function lockAdvice({ tool, isLocal, dataFolder, layerPath }: Workspace): string {
  const unlock = ` If it has died, run "${tool.program} -chdir=${layerPath} force-unlock <ID>" with TF_DATA_DIR=${dataFolder}.`;
  return `Wait for the other run to end, or set config.lockTimeout in azure.yaml to wait for it.${isLocal ? "" : unlock}`;
}

function advice(
  { tool, dataFolder, layerPath, variablesTemplate }: Workspace,
  command: string,
  reasons: string,
): string {
  if (reasons.includes("No value for required variable")) {
    return `Give it a value under config.variables in azure.yaml, or in ${variablesTemplate}.`;
  }
  if (command === "apply") return "What was done is in the state. Correct the cause and run the command again.";
  return `Correct the cause and run the command again. To run ${tool.program} in ${layerPath} yourself, set TF_DATA_DIR=${dataFolder}.`;
}

function indent(text: string): string {
  return text
    .trim()
    .replace(/\n\s*\n/g, "\n")
    .replace(/^/gm, "  ");
}
