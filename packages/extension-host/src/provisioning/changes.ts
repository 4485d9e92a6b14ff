import { plural } from "@purvey/base";
import type { Change, PropertyChange } from "./provider.ts";

export interface WireChange {
  changeType: string;
  resourceId: string;
  resourceType: string;
  name: string;
  properties: PropertyChange[];
}

export const changeTypes: ReadonlyMap<string, string> = new Map([
  ["create", "Create"],
  ["update", "Modify"],
  ["replace", "Replace"],
  ["delete", "Delete"],
  ["none", "NoChange"],
]);

// Together these keep any one change well within a message.
const maxTextLength = 1000;
const maxProperties = 200;

const maxLinesUnderAzd = 500;

export function toWireChange({ action, name, type = "", id = "", properties = [] }: Change): WireChange {
  const shown: PropertyChange[] = properties.slice(0, maxProperties).map((property) => ({
    path: clip(property.path),
    before: property.before === undefined ? undefined : clip(property.before),
    after: property.after === undefined ? undefined : clip(property.after),
    forcesReplacement: property.forcesReplacement,
  }));
  if (properties.length > maxProperties) shown.push({ path: `and ${properties.length - maxProperties} more` });
  return {
    changeType: changeTypes.get(action) ?? clip(action),
    resourceId: clip(id),
    resourceType: clip(type),
    name: clip(name),
    properties: shown,
  };
}

/** The changes as text, for azd, which itself shows only those to Azure resources. */
export function changeLines(changes: readonly WireChange[]): string[] {
  const real = changes.filter(({ changeType }) => changeType !== "NoChange");
  const lines: string[] = [];
  for (const [index, { changeType, resourceType, name, properties }] of real.entries()) {
    if (lines.length >= maxLinesUnderAzd) {
      return [...lines, `and ${plural(real.length - index, "more change")}, which purvey lists in full`];
    }
    lines.push(
      `${changeType.padEnd(7)} ${resourceType ? `${resourceType} ` : ""}${name}`,
      ...properties.map(propertyLine),
    );
  }
  return lines;
}

function propertyLine({ path, before, after, forcesReplacement }: PropertyChange): string {
  const sign = before === undefined ? "+" : after === undefined ? "-" : "~";
  const values = [before, after].filter((value) => value !== undefined).join(" => ");
  return `        ${values ? `${sign} ${path}: ${values}` : path}${forcesReplacement ? " (forces replacement)" : ""}`;
}

function clip(value: string): string {
  const text = String(value);
  return text.length > maxTextLength ? `${text.slice(0, maxTextLength)}…` : text;
}
