import { listOf, PurveyError } from "@purvey/base";
import type { DestroyPreviewResult, ProvisionOptions } from "@purvey/core";
import { naming } from "../environments/open.ts";
import type { Invocation } from "../program/command.ts";
import { purveyFor } from "../purvey-for.ts";
import { printOutputs } from "./print-outputs.ts";

interface Common {
  layer: string | undefined;
  attach: string | undefined;
}

interface ProvisionFlags extends Common {
  subscription: string | undefined;
  location: string | undefined;
  preview: boolean;
  noState: boolean;
  refresh: boolean;
  target: string[];
  replace: string[];
  plan: string | undefined;
  savePlan: string | undefined;
  expectNoChanges: boolean;
}

// It loads the library that compares texts.
const printing = () => import("./print-changes.ts");

/** Resolves to the exit code: 2 if changes were found where none were expected. */
export async function provision(invocation: Invocation, flags: ProvisionFlags): Promise<number> {
  const { output } = invocation;
  refuseMisplaced(flags);
  const environment = announceEnvironment(invocation);
  const purvey = purveyFor(invocation, flags);
  const options = { ...flags, ignoreState: flags.noState, targets: flags.target };
  if (!flags.preview) {
    printOutputs(
      output,
      await purvey.provision({
        ...options,
        confirm: confirmation(invocation),
        listResources: output.format === "json",
      }),
    );
    return 0;
  }
  const [layers, { printPreview, mayChange, hasChanges }] = await Promise.all([purvey.preview(options), printing()]);
  printPreview(output, layers, environment.name);
  if (flags.savePlan !== undefined)
    output.line(
      `\nSaved the plan in ${flags.savePlan}. Apply it with "purvey provision -e ${environment.name} --plan <file>".`,
    );
  const changing = layers.filter(mayChange);
  if (!flags.expectNoChanges || changing.length === 0) return 0;
  const subject = changing[0]?.layer ? listOf(changing.map(({ layer }) => layer)) : "the project";
  const certain = changing.length > 1 ? "have changes" : "has changes";
  output.line(`\nNo changes were expected, but ${subject} ${changing.every(hasChanges) ? certain : "may change"}.`);
  return 2;
}

export async function down(
  invocation: Invocation,
  flags: Common & { force: boolean; purge: boolean; preview: boolean; target: string[] },
): Promise<void> {
  const { output } = invocation;
  const environment = announceEnvironment(invocation);
  const { changeJson, printDestroyPreview } = await printing();
  const purvey = purveyFor(invocation, flags);
  const onPreview = (layers: DestroyPreviewResult[]): void => printDestroyPreview(output, layers);
  const options = { ...flags, targets: flags.target };
  if (flags.preview) {
    const layers = await purvey.previewDestroy(options);
    if (output.format !== "json") return onPreview(layers);
    return output.json({
      environment: environment.name,
      layers: layers.map(({ layer, provider, changes }) => ({
        name: layer,
        provider,
        changes: changes.map(changeJson),
      })),
    });
  }
  const results = await purvey.destroy({ ...options, onPreview });
  const removedKeys = results.flatMap((result) => result.removedKeys).sort();
  if (output.format === "json") output.json({ removedKeys });
  else if (removedKeys.length > 0) output.line(`\nRemoved ${listOf(removedKeys)} from the environment.`);
}

export async function refresh(
  invocation: Invocation,
  options: Common & { name: string | undefined; hint: string | undefined },
): Promise<void> {
  const { context, output } = invocation;
  const results = await purveyFor({ ...invocation, context: naming(context, options.name) }, options).refresh(options);
  const { changeJson, printDrift } = await printing();
  printDrift(output, results);
  printOutputs(output, results, {
    drift: results.flatMap(({ layer, drift }) => drift.map((change) => ({ Layer: layer, ...changeJson(change) }))),
  });
}

/** Asks about deletions and replacements, where there is a user at a terminal. */
export function confirmation({ context, output }: Invocation): ProvisionOptions["confirm"] {
  const { console, signal } = context;
  if (!console.canPrompt || !console.hasTerminal) return undefined;
  return async (review) => {
    (await printing()).printReview(output, review);
    const action = review.failure === undefined ? "Make these changes" : "Provision it all the same";
    return console.confirm({
      message: `${action} in the environment "${review.environment}"?`,
      defaultValue: false,
      signal,
    });
  };
}

/** Names the environment as soon as the command has settled on it. */
export function announceEnvironment({ context: { events } }: Invocation): { name: string } {
  const environment = { name: "" };
  events.once("environment", (name) => {
    environment.name = name;
    events.emit("notice", `Environment: ${name}`);
  });
  return environment;
}

function refuseMisplaced({ preview, plan, savePlan, expectNoChanges }: ProvisionFlags): void {
  const refuse = (message: string, suggestion: string): never => {
    throw new PurveyError("invalid_usage", message, { suggestion, category: "user" });
  };
  // An unset shell variable must not come to mean a provision with no plan.
  if (plan === "" || savePlan === "") refuse("The plan's file name is empty.", "Name a file.");
  if (preview && plan !== undefined)
    refuse("--plan applies a plan, so it cannot go with --preview.", "Leave one of them out.");
  const needsPreview = savePlan !== undefined ? "--save-plan" : expectNoChanges && "--expect-no-changes";
  if (needsPreview && !preview) refuse(`${needsPreview} is for a preview.`, "Add --preview.");
}
