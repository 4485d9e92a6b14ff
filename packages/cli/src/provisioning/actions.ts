import { listOf, PurveyError } from "@purvey/base";
import * as core from "@purvey/core/internal/session";
import { naming } from "../environments/open.ts";
import type { Invocation } from "../program/command.ts";
import { printDrift, printPreview } from "./print-changes.ts";
import { printOutputs } from "./print-outputs.ts";
import { withRun } from "./with-run.ts";

interface Common {
  layer: string | undefined;
  attach: string | undefined;
}

interface Place {
  subscription: string | undefined;
  location: string | undefined;
}

export async function provision(
  invocation: Invocation,
  options: Common & Place & { preview: boolean; noState: boolean },
): Promise<void> {
  const { output } = invocation;
  const choice = { layer: options.layer, ignoreState: options.noState };
  await withRun(invocation, options, async (run) => {
    await storePlace(run, options);
    if (options.preview) printPreview(output, await core.preview(run, choice));
    else printOutputs(output, await core.provision(run, { ...choice, listResources: output.format === "json" }));
  });
}

export async function down(
  invocation: Invocation,
  options: Common & { force: boolean; purge: boolean },
): Promise<void> {
  const { output } = invocation;
  // With a mistyped name, destroying a new and empty environment would pass for success.
  const results = await withRun(invocation, { ...options, mayCreate: false }, (run) => core.destroy(run, options));
  const removedKeys = results.flatMap((result) => result.removedKeys).sort();
  if (output.format === "json") output.json({ removedKeys });
  else if (removedKeys.length > 0) output.line(`\nRemoved ${listOf(removedKeys)} from the environment.`);
}

export async function refresh(
  invocation: Invocation,
  options: Common & { name: string | undefined; hint: string | undefined },
): Promise<void> {
  const { context, output } = invocation;
  const results = await withRun({ ...invocation, context: naming(context, options.name) }, options, (run) =>
    core.refresh(run, options),
  );
  printDrift(output, results);
  printOutputs(output, results);
}

/** Moving an environment would strand what it has already made, so a value that is set is never replaced. */
async function storePlace({ environment }: core.Run, { subscription, location }: Place): Promise<void> {
  for (const [key, value] of Object.entries({ AZURE_SUBSCRIPTION_ID: subscription, AZURE_LOCATION: location })) {
    if (value === undefined) continue;
    const stored = environment.values()[key];
    if (stored && stored !== value) {
      throw new PurveyError(
        "place_differs",
        `Environment "${environment.name}" already has ${key} set to "${stored}".`,
        {
          suggestion: `Use a new environment, or change it on purpose with "purvey env set ${key} <value>".`,
          category: "user",
        },
      );
    }
    await environment.update({ set: { [key]: value } });
  }
}
