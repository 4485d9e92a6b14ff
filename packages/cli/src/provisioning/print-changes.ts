import { listOf } from "@purvey/base";
import { effectOf } from "@purvey/base/review";
import { textDiff } from "@purvey/base/text-diff";
import type { Change, DestroyPreviewResult, PreviewResult, PropertyChange, RefreshResult, Review } from "@purvey/core";
import type { ColorName } from "../terminal/colors.ts";
import type { Output } from "../terminal/output.ts";

interface Look {
  sign: string;
  color: ColorName;
}

/** By action in lower case. Providers made for azd use Azure's words, and may use their own. */
const looks = new Map<string, Look>([
  ["create", { sign: "+", color: "green" }],
  ["modify", { sign: "~", color: "yellow" }],
  ["replace", { sign: "±", color: "magenta" }],
  ["delete", { sign: "-", color: "red" }],
]);
const otherLook: Look = { sign: "*", color: "cyan" };

export function printPreview(output: Output, layers: readonly PreviewResult[], environment: string): void {
  if (output.format === "json") {
    const previews = layers.map(previewJson);
    output.dataMessage(previews.flatMap(({ changes }) => changes));
    output.json({ environment, layers: previews });
    return;
  }
  const { bold, dim, yellow } = output.colors;
  for (const result of layers) {
    const { layer, changes, standIns, mayChangeAfter, unreviewed, outputChanges, afterHooks } = result;
    printDrift(output, [result]);
    output.line(layer ? `\n${bold(`Layer ${layer}`)}` : "");
    // A provider may list its outputs itself, as its own tool would.
    const listsOutputs = outputChanges.length === 0 || changes.some(({ name, type }) => name === "outputs" && !type);
    printChanges(
      output,
      listsOutputs ? changes : [...changes, { action: "Output", name: "values", properties: outputChanges }],
    );
    output.line(summaryOf(result));
    if (unreviewed) output.line(yellow("Unreviewed: what this layer does cannot be shown, or held to a plan."));
    if (mayChangeAfter.length > 0 && changes.some(isChange))
      output.line(yellow(`More may change ${once(mayChangeAfter)}.`));
    if (afterHooks.length > 0 && !unreviewed)
      output.line(yellow(`The ${afterHooks.join(" and ")} hooks were not run, and may change what is shown here.`));
    if (standIns.length > 0) output.line(dim(`Not known until earlier layers have run: ${listOf(standIns)}.`));
  }
}

/** Whether a provision could do anything. What cannot be foreseen counts. */
export function mayChange(result: PreviewResult): boolean {
  return result.unreviewed || result.mayChangeAfter.length > 0 || hasChanges(result);
}

export function hasChanges({ changes, outputChanges, drift, unreviewed }: PreviewResult): boolean {
  return !unreviewed && (changes.some(isChange) || drift.some(isChange) || outputChanges.length > 0);
}

export function printDestroyPreview(output: Output, layers: readonly DestroyPreviewResult[]): void {
  for (const { layer, changes, summary } of layers) {
    output.line(layer ? `\n${output.colors.bold(`Layer ${layer}`)}` : "");
    const listed = changes.filter(({ action }) => action !== "Unknown");
    printChanges(output, listed);
    if (listed.length < changes.length) output.line(summary ?? "All that its provider made will be deleted.");
    else output.line(summary ?? (listed.some(isChange) ? count(listed) : "Nothing to delete."));
  }
}

export function printReview(output: Output, { layer, changes, failure }: Review): void {
  const subject = layer ? `Layer ${layer}` : "This provision";
  output.line(
    `\n${output.colors.bold(failure === undefined ? `${subject} will delete or replace:` : `${subject} could not be previewed:`)}`,
  );
  if (failure !== undefined) output.line(`  ${failure}\n`);
  printChanges(output, changes);
}

export function printDrift(output: Output, layers: readonly Pick<RefreshResult, "layer" | "drift">[]): void {
  for (const { layer, drift } of layers) {
    if (drift.length === 0) continue;
    output.line(`\n${output.colors.bold(`Changed outside Purvey${layer && ` in layer ${layer}`}`)}`);
    printChanges(output, drift);
  }
}

/** A layer that may yet change is never called unchanged. Otherwise only the provider can say what its preview means. */
function summaryOf({ changes, summary, mayChangeAfter, outputChanges, unreviewed }: PreviewResult): string {
  if (changes.some(isChange) || (unreviewed && summary)) return summary ?? count(changes);
  if (mayChangeAfter.length > 0) return `May change ${once(mayChangeAfter)}.`;
  if (unreviewed) return "The provider listed no changes.";
  return summary ?? (outputChanges.length > 0 ? "Only outputs change." : count(changes));
}

function once(layers: readonly string[]): string {
  return `once ${listOf(layers)} ${layers.length > 1 ? "have" : "has"} run`;
}

function printChanges(output: Output, changes: readonly Change[]): void {
  const { colors } = output;
  const shown = changes.filter(isChange);
  const width = shown.reduce((widest, { action }) => Math.max(widest, action.length), 0);
  const lines = shown.flatMap(({ action, name, type, properties = [] }) => {
    const { sign, color } = looks.get(action.toLowerCase()) ?? otherLook;
    const heading = `  ${colors[color](`${sign} ${action.toLowerCase().padEnd(width)}`)}  ${name}${type ? `  ${colors.dim(type)}` : ""}`;
    return [
      heading,
      ...properties.flatMap((property) => describeProperty(output, property).map((line) => `      ${line}`)),
    ];
  });
  // A provider's text must not be able to pass for a line of its own.
  if (lines.length > 0) output.line(`${lines.map((line) => line.replace(/[\r\n]+/g, " ")).join("\n")}\n`);
}

function describeProperty(
  { colors, mask }: Output,
  { path, before, after, forcesReplacement }: PropertyChange,
): string[] {
  // A property with no value on either side is a remark.
  if (before === undefined && after === undefined && !forcesReplacement) return [path];
  const note = forcesReplacement ? ` ${colors.magenta("(forces replacement)")}` : "";
  const diff = textDiff(before && mask(before), after && mask(after));
  if (diff) {
    const paints: Record<string, ColorName> = { "-": "red", "+": "green" };
    return [`${path}:${note}`, ...diff.map((line) => `  ${colors[paints[line.charAt(0)] ?? "dim"](line)}`)];
  }
  const values = [
    before !== undefined && colors.red(before),
    after === undefined ? colors.dim("(removed)") : colors.green(after),
  ];
  return [`${path}: ${values.filter(Boolean).join(" -> ")}${note}`];
}

function isChange(change: Change): boolean {
  return effectOf(change) !== "none";
}

function count(changes: readonly Change[]): string {
  const counts = new Map<string, number>();
  for (const { action } of changes.filter(isChange)) counts.set(action, (counts.get(action) ?? 0) + 1);
  if (counts.size === 0) return "No changes.";
  return `${[...counts].map(([action, number]) => `${number} to ${action.toLowerCase() || "change"}`).join(", ")}.`;
}

function previewJson(result: PreviewResult): { changes: object[] } & Record<string, unknown> {
  const { layer, provider, changes, standIns, mayChangeAfter, unreviewed, outputChanges, drift, afterHooks } = result;
  return {
    name: layer,
    provider,
    summary: summaryOf(result),
    unknownValues: standIns,
    changes: changes.map(changeJson),
    mayChangeAfter,
    unreviewed,
    outputChanges: outputChanges.map(deltaJson),
    drift: drift.map(changeJson),
    ...(afterHooks.length > 0 && { afterHooks }),
  };
}

/** It has the fields of a change in azd's own preview. */
export function changeJson({ action, name, type = "", properties = [] }: Change): object {
  return { Operation: action, Name: name, Type: type, PropertyDeltas: properties.map(deltaJson) };
}

function deltaJson({ path, before, after, unknown }: PropertyChange): object {
  return {
    Path: path,
    ChangeType: before === undefined ? "Create" : after === undefined ? "Delete" : "Modify",
    Before: before ?? null,
    After: after ?? null,
    ...(unknown && { Unknown: true }),
  };
}
