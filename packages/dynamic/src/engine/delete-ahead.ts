import { keysUsedBy, type ResourceRecord } from "../state/records.ts";
import { setOwn, unknownValue } from "../values/index.ts";
import { addTo, assertUnprotected, deleteRecords } from "./deletion.ts";
import { findSubject, providerNotFound } from "./find-provider.ts";
import { diff } from "./provider-calls.ts";
import { Interrupted, type Run } from "./run.ts";

/**
 * Deletes a resource ahead of its replacement, and before that each dependent that would have to be replaced in turn.
 * Their records stay, flagged, until they are created again. Rejects with `Interrupted` if the run stopped midway.
 */
export async function deleteAhead(run: Run, { key }: ResourceRecord): Promise<void> {
  // A recorded dependent may have a step of its own under way, if the program no longer makes it wait for this one.
  if (dependentsOf(run, key).length > 0) await run.limiter.alone(() => deleteWithDependents(run, key));
  else await deleteWithDependents(run, key);
  if (run.isStopped) throw new Interrupted();
}

async function deleteWithDependents(run: Run, key: number): Promise<void> {
  const root = run.ledger.get(key);
  // While it waited for its turn, another replacement may have taken it along.
  if (!root || root.pendingReplacement || run.isStopped) return;
  const doomed = await findDoomed(run, root);
  const records = [...doomed.values()];
  assertUnprotected(records.slice(1), "replaced");

  const affected = new Map(doomed);
  if (doomed.size > 1) {
    for (const { key } of affected.values()) for (const next of dependentsOf(run, key)) affected.set(next.key, next);
  }
  await deleteRecords(run, {
    records,
    between: [...affected.values()].filter(({ key }) => !doomed.has(key)),
    forReplacement: true,
    onGone(record) {
      if (record.condemned) run.ledger.drop(record.key);
      else run.ledger.put({ ...record, pending: undefined, initErrors: undefined, pendingReplacement: true });
    },
  });
}

/** The root, then each record that cannot survive the loss of what feeds it. */
async function findDoomed(run: Run, root: ResourceRecord): Promise<Map<number, ResourceRecord>> {
  const doomed = new Map([[root.key, root]]);
  const candidates = new Set(dependentsOf(run, root.key));
  for (const record of candidates) {
    // Taken out so that it is asked again if more of what feeds it turns out to be doomed.
    candidates.delete(record);
    if (doomed.has(record.key) || !(await mustBeReplaced(run, record, doomed))) continue;
    doomed.set(record.key, record);
    for (const dependent of dependentsOf(run, record.key)) candidates.add(dependent);
  }
  return doomed;
}

async function mustBeReplaced(run: Run, record: ResourceRecord, doomed: Map<number, unknown>): Promise<boolean> {
  if (record.kind !== "managed" || record.pendingReplacement) return false;
  if (record.deletedWith !== undefined && doomed.has(record.deletedWith)) return true;
  const fed = Object.entries(record.propertyDependencies ?? {}).filter(([, keys]) =>
    keys.some((key) => doomed.has(key)),
  );
  if (fed.length === 0) return false;
  const subject = await findSubject(run, record, record.condemned === true);
  if (!subject) {
    if (record.locator?.deletes === false || record.retainOnDelete) return false;
    throw providerNotFound(run, [record]);
  }
  const inputs = { ...record.inputs };
  for (const [name] of fed) setOwn(inputs, name, unknownValue);
  return (await diff(run, subject, record, inputs)).verdict === "replace";
}

/** One index serves the whole run: no record written during it comes to use one whose own step is still to come. */
function dependentsOf(run: Run, key: number): ResourceRecord[] {
  if (!run.dependents) {
    run.dependents = new Map();
    for (const record of run.ledger.records()) {
      for (const used of new Set(keysUsedBy(record))) addTo(run.dependents, used, record.key);
    }
  }
  const candidates = (run.dependents.get(key) ?? []).flatMap((dependent) => run.ledger.get(dependent) ?? []);
  return candidates.filter((record) => keysUsedBy(record).includes(key));
}
