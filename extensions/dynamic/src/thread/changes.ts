import type { JsonValue } from "@purvey/base";
import type { RunResult, Step } from "@purvey/dynamic/internal/engine";
import { unknownValue } from "@purvey/dynamic/internal/state";
import type { Change, PropertyChange } from "@purvey/extension-host";
import type { Job } from "./messages.ts";

export const pastTense: Record<Step["action"], string> = {
  create: "created",
  update: "updated",
  replace: "replaced",
  delete: "deleted",
  forget: "forgotten",
  import: "imported",
  read: "read",
  drift: "changed",
  gone: "gone",
};

const hostActions: Partial<Record<Step["action"], string>> = {
  forget: "Forget",
  import: "Import",
  read: "Read",
  drift: "update",
  gone: "delete",
};

export function toChanges({ steps, outputChanges }: RunResult, operation: Job["operation"]): Change[] {
  const changes: Change[] = steps.map(({ action, type, name, urn, changes, note }) => ({
    action: hostActions[action] ?? action,
    type,
    name,
    id: urn,
    properties: [...changes.map(toProperty), ...(note ? [{ path: `(${note})` }] : [])],
  }));
  if (operation === "preview" && outputChanges.length > 0) {
    changes.push({ action: "update", name: "outputs", properties: outputChanges.map(toProperty) });
  }
  return changes;
}

function toProperty({ path, before, after }: Step["changes"][number]): PropertyChange {
  return { path, before: display(before), after: display(after) };
}

function display(value: JsonValue | undefined): string | undefined {
  return JSON.stringify(value)
    ?.replaceAll(`"${unknownValue}"`, "(known after provision)")
    .replaceAll('"[secret]"', "[secret]");
}

/** `2 to create, 5 unchanged`, or after the fact `2 created, 5 unchanged`. */
export function summarize({ steps, unchanged }: RunResult, operation: Job["operation"]): string {
  const counts = new Map<Step["action"], number>();
  for (const { action } of steps) counts.set(action, (counts.get(action) ?? 0) + 1);
  const parts = [...counts].map(
    ([action, count]) => `${count} ${operation === "preview" ? `to ${action}` : pastTense[action]}`,
  );
  if (unchanged > 0) parts.push(`${unchanged} unchanged`);
  return `Resources: ${parts.join(", ") || "none"}.`;
}
