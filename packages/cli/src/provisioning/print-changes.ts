import { listOf } from "@purvey/base";
import type { Change, PreviewResult, PropertyChange, RefreshResult } from "@purvey/core";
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

export function printPreview(output: Output, layers: readonly PreviewResult[]): void {
  if (output.format === "json") {
    const previews = layers.map(previewJson);
    output.dataMessage(previews.flatMap(({ changes }) => changes));
    output.json({ layers: previews });
    return;
  }
  const { bold, dim } = output.colors;
  for (const { layer, changes, summary, standIns } of layers) {
    output.line(layer ? `\n${bold(`Layer ${layer}`)}` : "");
    printChanges(output, changes);
    // Without a list of changes, only the provider can say what its preview means.
    output.line(summary ?? count(changes));
    if (standIns.length > 0) output.line(dim(`Not known until earlier layers have run: ${listOf(standIns)}.`));
  }
}

export function printDrift(output: Output, layers: readonly RefreshResult[]): void {
  for (const { layer, drift } of layers) {
    if (drift.length === 0) continue;
    output.line(`\n${output.colors.bold(`Changed outside Purvey${layer && ` in layer ${layer}`}`)}`);
    printChanges(output, drift);
  }
}

function printChanges(output: Output, changes: readonly Change[]): void {
  const { colors } = output;
  const shown = changes.filter(isChange);
  const width = shown.reduce((widest, { action }) => Math.max(widest, action.length), 0);
  const lines = shown.flatMap(({ action, name, type, properties = [] }) => {
    const { sign, color } = looks.get(action.toLowerCase()) ?? otherLook;
    const heading = `  ${colors[color](`${sign} ${action.toLowerCase().padEnd(width)}`)}  ${name}${type ? `  ${colors.dim(type)}` : ""}`;
    return [heading, ...properties.map((property) => `      ${describeProperty(output, property)}`)];
  });
  // A provider's text must not be able to pass for a line of its own.
  if (lines.length > 0) output.line(`${lines.map((line) => line.replace(/[\r\n]+/g, " ")).join("\n")}\n`);
}

function describeProperty({ colors }: Output, { path, before, after, forcesReplacement }: PropertyChange): string {
  // A property with no value on either side is a remark.
  if (before === undefined && after === undefined && !forcesReplacement) return path;
  const values = [
    before !== undefined && colors.red(before),
    after === undefined ? colors.dim("(removed)") : colors.green(after),
  ];
  const note = forcesReplacement ? ` ${colors.magenta("(forces replacement)")}` : "";
  return `${path}: ${values.filter(Boolean).join(" -> ")}${note}`;
}

function isChange({ action }: Change): boolean {
  return !/^(nochange|noeffect|ignore)$/i.test(action);
}

function count(changes: readonly Change[]): string {
  const counts = new Map<string, number>();
  for (const { action } of changes.filter(isChange)) counts.set(action, (counts.get(action) ?? 0) + 1);
  if (counts.size === 0) return "No changes.";
  return `${[...counts].map(([action, number]) => `${number} to ${action.toLowerCase() || "change"}`).join(", ")}.`;
}

/** Each change has the fields of one in azd's own preview. */
function previewJson({ layer, provider, summary, changes, standIns }: PreviewResult) {
  const deltaOf = ({
    path,
    before = null,
    after = null,
  }: {
    path: string;
    before?: string | null;
    after?: string | null;
  }): object => ({
    Path: path,
    ChangeType: before === null ? "Create" : after === null ? "Delete" : "Modify",
    Before: before,
    After: after,
  });
  return {
    name: layer,
    provider,
    summary: summary ?? count(changes),
    unknownValues: standIns,
    changes: changes.map(({ action, name, type = "", properties = [] }) => ({
      Operation: action,
      Name: name,
      Type: type,
      PropertyDeltas: properties.map(deltaOf),
    })),
  };
}
