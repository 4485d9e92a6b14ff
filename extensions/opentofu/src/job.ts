import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PurveyError } from "@purvey/extension-host";
import { readState } from "./commands.ts";
import type { Context } from "./config.ts";
import type { Job } from "./run-tool.ts";
import { Secrets } from "./secrets.ts";
import { findTool, type Tool } from "./tool.ts";
import { refuseSharedPath, workspaceOf } from "./workspace.ts";

/**
 * Runs one call of the provider, and masks its warnings and its failure. `scratch` is a folder for the call alone, so
 * that it can never apply the plan of a run beside it, and a preview leaves nothing for a destroy to find.
 */
export async function runJob<T>(
  tool: Tool,
  context: Context,
  work: (job: Job, scratch: string) => Promise<T>,
): Promise<T> {
  findTool(tool);
  const workspace = workspaceOf(tool, context);
  await refuseSharedPath(context);
  const job: Job = { context, workspace, secrets: new Secrets(), warnings: new Set() };
  for (const name of workspace.module.sensitiveVariables) job.secrets.add(process.env[`TF_VAR_${name}`]);

  // The tool writes its state and its plans, secrets and all, for anyone to read.
  mkdirSync(workspace.workFolder, { recursive: true, mode: 0o700 });
  const scratch = mkdtempSync(join(workspace.workFolder, ".run-"));
  try {
    return await work(job, scratch);
  } catch (error) {
    if (!PurveyError.is(error)) throw error;
    // The message may quote a secret that only the state knows to be one.
    if (error.code === "tool_failed") await readState(job).catch(() => {});
    throw error.withMessage(job.secrets.hide(error.message));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
    for (const warning of job.warnings) context.warn(job.secrets.hide(warning));
  }
}
