import { PurveyError } from "@purvey/base";
import type { Declaration, Outcome } from "../program/declaration.ts";
import { dependsOnAny, type Locator, type ResourceRecord } from "../state/records.ts";
import { hasSecret, isEqual, markSecrets, propertyChanges, unknownValue } from "../values/index.ts";
import { type Decision, decide, fateAhead } from "./decide.ts";
import { deleteAhead } from "./delete-ahead.ts";
import { describeStep, foresee, holdToPlan } from "./foresight.ts";
import type { Goal } from "./goal.ts";
import { create, update } from "./mutations.ts";
import type { Subject } from "./provider-calls.ts";
import { isRebuildableAlready } from "./rebuild.ts";
import { RecordLock } from "./record-lock.ts";
import { Interrupted, type Run, stepOf } from "./run.ts";
import { assertNeedsMet, assertUnused, leaveAlone } from "./targets.ts";

type Decided<Action> = Extract<Decision, { action: Action }>;

/** Brings one resource to its goal and records that. A preview does the same in memory, without the provider's part. */
export async function converge(run: Run, goal: Goal): Promise<Outcome> {
  const key = run.roster.claim(goal.declaration)?.key;
  const lock = new RecordLock(run.locks);
  try {
    // A replacement may be deleting it ahead, if the program no longer makes it wait for what it used to depend on.
    if (key !== undefined && !lock.tryAdd(key)) await lock.add(key);
    if (run.isStopped) throw new Interrupted();
    return await takeStep(run, goal, run.ledger.get(key), lock);
  } catch (error) {
    // Whoever waits for its records must find the run stopped.
    run.stop(error);
    throw error;
  } finally {
    lock.release();
  }
}

async function takeStep(run: Run, goal: Goal, old: ResourceRecord | undefined, lock: RecordLock): Promise<Outcome> {
  const { provider, urn, label, settings } = goal.declaration;
  if (run.targets) {
    if (!run.targets.includes(goal.declaration, old)) return leaveAlone(run, goal, old);
    assertNeedsMet(run, goal, old);
  }
  if (!provider) return recordComponent(run, goal, old);

  run.redactor.learn(goal.inputs);
  const { customTimeouts: timeouts, additionalSecretOutputs: secretOutputs } = settings;
  const subject: Subject = { provider, urn, label, old, timeouts, secretOutputs };
  const decision = await decide(run, goal, subject);
  if (hasSecret(decision.inputs) || secretOutputs) run.ledger.requireKey();
  switch (decision.action) {
    case "read":
      return recordExternal(run, goal, old, decision);
    case "same":
      return recordSame(run, goal, subject, decision);
    case "update":
      return updateInPlace(run, goal, subject, decision);
    default:
      return createAnew(run, goal, subject, decision, lock);
  }
}

function recordFor(
  run: Run,
  { declaration, links }: Goal,
  facts: Pick<ResourceRecord, "key" | "kind" | "id" | "inputs" | "outputs">,
): ResourceRecord {
  const { settings } = declaration;
  return {
    key: facts.key,
    urn: declaration.urn,
    kind: facts.kind,
    id: facts.id,
    inputs: facts.inputs,
    outputs: facts.outputs,
    parent: links.parent,
    dependencies: links.dependencies,
    groups: links.groups,
    propertyDependencies: links.propertyDependencies,
    pathDependencies: links.pathDependencies,
    ignoreChanges: settings.ignoreChanges,
    replaceOnChanges: settings.replaceOnChanges,
    deletedWith: links.deletedWith,
    protect: settings.protect || undefined,
    retainOnDelete: settings.retainOnDelete || undefined,
    importId: settings.import,
    locator: declaration.provider && locatorFor(run, declaration, facts.inputs, run.ledger.get(facts.key)?.locator),
  };
}

function locatorFor(
  run: Run,
  declaration: Declaration,
  inputs: ResourceRecord["inputs"],
  old: Locator | undefined,
): Locator {
  const { resourceClass, provider, urn, label, isInCallback } = declaration;
  const [className, module] = [resourceClass.name, run.options.program.moduleOf(resourceClass)];
  if (run.isPreview && old && old.className !== className && old.module !== module) {
    const advice = "If that is another kind of resource, give it another name so that the old one is deleted.";
    run.log(
      "warn",
      `It was recorded as a ${old.className}${old.module ? ` from ${old.module}` : ""}. ${advice}`,
      label,
    );
  }
  // The trial at the end of the run decides this anew, unless the run is killed.
  const isKnown = old?.className === className && old.module === module;
  const rebuildable = isKnown
    ? old.rebuildable
    : (module !== undefined && isRebuildableAlready(run, declaration, { urn, inputs })) || undefined;
  return {
    className,
    module,
    deletes: provider?.delete !== undefined,
    rebuildable,
    isInCallback,
  };
}

function outcomeOf({ key, id = "", inputs, outputs }: ResourceRecord, complete = true): Outcome {
  return { key, id, inputs, outputs, complete };
}

function putIfChanged(run: Run, record: ResourceRecord): void {
  if (!isEqual(run.ledger.get(record.key), record, true)) run.ledger.put(record);
}

/** Checks that `old` may give way to another record, and returns how to mark it for the delete phase. */
function supersede(run: Run, { declaration }: Goal, old: ResourceRecord | undefined): () => void {
  if (old?.protect && declaration.settings.protect && old.kind === "managed" && old.pending !== "delete") {
    throw new PurveyError("protected", `${run.roster.describe(declaration)} is protected, and would be replaced.`, {
      suggestion: 'Undo the change, or set "protect: false" to allow it.',
    });
  }
  if (old) assertUnused(run, [old], "replaced");
  return () => {
    const latest = run.ledger.get(old?.key);
    if (latest) run.ledger.put({ ...latest, urn: declaration.urn, protect: undefined, condemned: true });
  };
}

function recordComponent(run: Run, goal: Goal, old: ResourceRecord | undefined): Outcome {
  const kept = old?.kind === "component" ? old : undefined;
  const key = kept?.key ?? run.ledger.newKey();
  const record = recordFor(run, goal, { key, kind: "component", inputs: {}, outputs: kept?.outputs ?? {} });
  if (!kept) supersede(run, goal, old)();
  putIfChanged(run, record);
  if (kept) run.unchanged++;
  else run.report(stepOf("create", record));
  return outcomeOf(record);
}

function recordExternal(run: Run, goal: Goal, old: ResourceRecord | undefined, decision: Decided<"read">): Outcome {
  const { inputs, reading } = decision;
  const id = reading?.id ?? unknownValue;
  const kept = old?.kind === "external" || old?.id === id || old?.id === goal.externalId ? old : undefined;
  const key = kept?.key ?? run.ledger.newKey();
  const record = recordFor(run, goal, { key, kind: "external", id, inputs, outputs: reading?.outputs ?? {} });
  const condemnOld = supersede(run, goal, kept ? undefined : old);
  putIfChanged(run, record);
  condemnOld();
  const changes = reading ? propertyChanges(kept?.outputs ?? {}, reading.outputs) : [];
  if (kept?.kind === "external" && kept.id === id && changes.length === 0) run.unchanged++;
  else run.report(stepOf("read", record, changes, kept?.kind === "managed" ? "it is no longer managed" : undefined));
  return outcomeOf(record, reading !== undefined);
}

/** Records an imported resource as it was found. False if the decision did not involve an import. */
function recordImport(run: Run, goal: Goal, { old }: Subject, base: ResourceRecord): boolean {
  if (base.key === old?.key) return false;
  const record = recordFor(run, goal, base);
  const condemnOld = supersede(run, goal, old);
  holdToPlan(run, goal, "import", record, record);
  run.ledger.put(record);
  // Deleting a second record of the very resource that was imported would destroy it.
  if (old && (old.kind === "external" || old.id === base.id)) run.ledger.drop(old.key);
  else condemnOld();
  run.report(stepOf("import", record));
  return true;
}

function recordSame(run: Run, goal: Goal, subject: Subject, { base, inputs }: Decided<"same">): Outcome {
  if (!recordImport(run, goal, subject, base)) run.unchanged++;
  const outputs = markSecrets(base.outputs, [inputs], subject.secretOutputs);
  const record = recordFor(run, goal, { key: base.key, kind: "managed", id: base.id, inputs, outputs });
  putIfChanged(run, record);
  return outcomeOf(record);
}

async function updateInPlace(run: Run, goal: Goal, subject: Subject, decision: Decided<"update">): Promise<Outcome> {
  const { base, inputs, stables, note } = decision;
  const isImport = recordImport(run, goal, subject, base);
  if (!subject.provider.update && note !== "possibly") {
    const message =
      "Its provider has no update method, so only its record changes. To have it replaced instead, use replaceOnChanges or return replaces from diff.";
    run.log("warn", message, subject.label);
  }
  let record = recordFor(run, goal, { key: base.key, kind: "managed", id: base.id, inputs, outputs: {} });
  if (run.isPreview) {
    record = foresee(run, subject, record, base, stables);
    run.ledger.put(record);
  } else {
    holdToPlan(run, goal, "update", base, record);
    record = await update(run, subject, (isImport && run.ledger.get(base.key)) || base, record);
  }
  run.changed.add(record.key);
  run.report(describeStep(run, "update", base, record, note));
  return outcomeOf(record, !run.isPreview);
}

async function createAnew(
  run: Run,
  goal: Goal,
  subject: Subject,
  decision: Decided<"create" | "replace">,
  lock: RecordLock,
): Promise<Outcome> {
  const { old } = subject;
  const { inputs } = decision;
  const replacement = decision.action === "replace" ? decision : undefined;
  const predecessor = old?.kind === "managed" ? old : undefined;
  const condemnOld = supersede(run, goal, old?.pendingReplacement ? undefined : old);
  let record = recordFor(run, goal, { key: 0, kind: "managed", inputs, outputs: {} });
  holdToPlan(run, goal, predecessor ? "replace" : "create", predecessor, record);
  if (replacement?.deleteFirst) await deleteAhead(run, replacement.base, lock, replacement.isTentative);
  // A record that was deleted ahead lends its key, which the dependents that were spared still hold.
  const gone = run.ledger.get(old?.key)?.pendingReplacement ? old : undefined;
  record = gone ? recordFor(run, goal, { ...record, key: gone.key }) : { ...record, key: run.ledger.newKey() };
  const onRecorded = (): void => {
    if (old && !gone) run.replaced.add(old.key);
    if (!gone) condemnOld();
  };
  if (run.isPreview) {
    record = foresee(run, subject, { ...record, id: unknownValue }, predecessor);
    run.ledger.put(record);
    onRecorded();
    // One that only went ahead of another's replacement is as certain as that.
    const isCertain = replacement ? !replacement.isTentative : !gone || dependsOnAny(record, run.fresh);
    if (isCertain) run.fresh.add(record.key);
  } else {
    record = await create(run, subject, record, onRecorded);
  }
  run.changed.add(record.key);
  if (!predecessor) {
    run.report(run.isPreview ? describeStep(run, "create", undefined, record) : stepOf("create", record));
  } else {
    const note = replacement ? replacement.note : fateAhead(predecessor);
    run.report(describeStep(run, "replace", predecessor, record, note, replacement?.causes));
    if (
      !gone &&
      !run.isPreview &&
      record.id === predecessor.id &&
      subject.provider.delete &&
      !predecessor.retainOnDelete
    ) {
      const advice = "If that is one and the same resource, use deleteBeforeReplace.";
      run.log("warn", `Its replacement has the same id, and the old one is deleted next. ${advice}`, subject.label);
    }
  }
  return outcomeOf(record, !run.isPreview);
}
