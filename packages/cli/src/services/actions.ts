import { PurveyError } from "@purvey/base";
import * as core from "@purvey/core/internal/session";
import type { Invocation } from "../program/command.ts";
import { printOutputs } from "../provisioning/print-outputs.ts";
import { withRun } from "../provisioning/with-run.ts";
import type { Output } from "../terminal/output.ts";

interface PhaseInvocation extends Invocation {
  args: Pick<core.ServiceOptions, "service">;
  flags: core.ServiceOptions & { timeout?: string; attach?: string };
}

export async function runPhase(invocation: PhaseInvocation, phase: core.Phase): Promise<void> {
  const { args, flags, output } = invocation;
  const options = { ...args, ...flags, timeoutSeconds: secondsIn(flags.timeout) };
  const results = await withRun(invocation, flags, (run) => core.runServiceCommand(run, phase, options));
  if (results.length === 0) output.line(`There is no service to ${phase}.`);
  printArtifacts(output, results);
}

export async function up(invocation: Invocation, flags: { attach?: string }): Promise<void> {
  const { output } = invocation;
  const result = await withRun(invocation, flags, (run, session) =>
    core.up(run, (steps) => session.runWorkflow(steps)),
  );
  if (output.format !== "json") printOutputs(output, result?.layers ?? []);
  printArtifacts(output, result?.services ?? []);
}

function printArtifacts(output: Output, results: readonly core.ServiceResult[]): void {
  if (output.format === "json") {
    const services = Object.fromEntries(
      results.map(({ service, artifacts }) => [service, { artifacts: artifacts.map(artifactJson) }]),
    );
    output.json({ timestamp: new Date().toISOString(), services });
    return;
  }
  const { bold, cyan, dim } = output.colors;
  const rows = results.flatMap(({ service, artifacts }) =>
    artifacts.map(({ kind, location }) => [cyan(service), dim(kind), location]),
  );
  if (rows.length === 0) return;
  output.line(`\n${bold("Services")}`);
  output.table(rows, { indent: 2 });
}

/** azd leaves out metadata that is empty. */
function artifactJson({ metadata = {}, ...artifact }: core.ServiceResult["artifacts"][number]): object {
  return Object.keys(metadata).length > 0 ? { ...artifact, metadata } : artifact;
}

function secondsIn(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new PurveyError("invalid_usage", `--timeout cannot be "${text}".`, {
    suggestion: "Give a whole number of seconds, such as --timeout 600.",
    category: "user",
  });
}
