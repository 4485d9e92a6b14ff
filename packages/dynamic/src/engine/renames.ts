import { labelOf, nameOf, type ResourceRecord } from "../state/records.ts";
import { reveal } from "../values/index.ts";
import type { Run } from "./run.ts";

/** Without an alias, a renamed resource is created again, and deleting the old one may then delete both. */
export function warnOfRenames(run: Run, undeclared: readonly ResourceRecord[]): void {
  const deleted = undeclared.filter(
    ({ locator, kind, condemned, retainOnDelete }) =>
      kind === "managed" && locator?.deletes && !condemned && !retainOnDelete,
  );
  if (deleted.length === 0) return;
  const likeness = ({ locator, inputs }: ResourceRecord): string =>
    JSON.stringify([locator?.className, reveal(inputs)]);
  const byLikeness = new Map(deleted.map((record) => [likeness(record), record]));
  for (const { action, urn } of run.steps) {
    const created = action === "create" ? run.ledger.current(urn) : undefined;
    const old = created && byLikeness.get(likeness(created));
    if (!old) continue;
    const alias =
      nameOf(old) === nameOf(created) ? JSON.stringify(old.urn) : `{ name: ${JSON.stringify(nameOf(old))} }`;
    const message = run.isPreview
      ? `It has the inputs of ${labelOf(old)}, which would be deleted. If it was renamed, give it aliases: [${alias}].`
      : `It has the id and the inputs of ${labelOf(old)}, which is deleted next. If they are one resource, run "env refresh" and provision again.`;
    if (run.isPreview || created.id === old.id) run.log("warn", message, labelOf(created));
  }
}
