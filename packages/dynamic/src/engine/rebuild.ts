import { isDeepStrictEqual } from "node:util";
import { PurveyError } from "@purvey/base";
import { hasPrivateNames } from "../loader/compile-file.ts";
import type { Declaration, ResourceClass } from "../program/declaration.ts";
import { outputOf } from "../program/output.ts";
import type { Trial } from "../program/program.ts";
import type { ResourceProvider } from "../program/provider.ts";
import { Handover } from "../program/resource.ts";
import { runInScope } from "../program/scope.ts";
import { unknownResolution } from "../program/source.ts";
import { nameOf, type ResourceRecord } from "../state/records.ts";
import { reveal } from "../values/index.ts";
import { hasFixedProvider, isSelfContained } from "./constructor-source.ts";
import type { Run } from "./run.ts";

// No code is stored, so a resource that has left the program gets its provider from today's version of its class: the
// class is constructed with the stored inputs, and the base constructor hands over the provider and aborts. That is
// trusted only if the same trial, in the last run that declared the resource, gave the provider it really had.

type Recorded = Pick<ResourceRecord, "urn" | "inputs">;

/**
 * The verdict for a new record, which stands if the run is killed before `tryRebuilding`. A trial runs the user's code,
 * so while the program is running it is held only for a class that keeps out of the program's variables.
 */
export function isRebuildableAlready(run: Run, { resourceClass, provider }: Declaration, record: Recorded): boolean {
  const { rebuilder } = run.options.program;
  if (rebuilder) return rebuilder.hasFixedProvider(resourceClass);
  if (hasFixedProvider(resourceClass)) return true;
  if (run.isPreview || !provider || !isSelfContained(resourceClass, provider)) return false;
  return passesTrial(run, resourceClass, provider, record);
}

/** Notes in each declared resource's record whether its provider can be rebuilt. */
export async function tryRebuilding(run: Run): Promise<void> {
  const trials = run.roster.declarations.flatMap(({ resourceClass, provider, urn, result }) => {
    const record = run.ledger.current(urn);
    // After a failure the record may not have been written in this run, and a trial would say nothing about it.
    if (!provider || record?.locator?.module === undefined || !(result || record.initErrors)) return [];
    return run.targets?.includesRecord(record) === false ? [] : { resourceClass, provider, record };
  });
  const { rebuilder } = run.options.program;
  const verdicts = rebuilder
    ? await rebuilder.holdTrials(trials.map((trial) => ({ ...trial, ...argumentsIn(trial.record) })))
    : trials.map(({ resourceClass, provider, record }) => passesTrial(run, resourceClass, provider, record));
  for (const [index, { record }] of trials.slice(0, verdicts.length).entries()) {
    const rebuildable = verdicts[index] || undefined;
    if (record.locator && rebuildable !== record.locator.rebuildable) {
      run.ledger.amend({ ...record, locator: { ...record.locator, rebuildable } });
    }
  }
}

function passesTrial(run: Run, resourceClass: ResourceClass, provider: ResourceProvider, record: Recorded): boolean {
  return runInScope({ host: run, search: "construct" }, () => {
    const rebuilt = construct(resourceClass, record);
    return rebuilt !== undefined && isEquivalent(rebuilt, provider, run.roster.providerFields.get(provider));
  });
}

function argumentsIn(record: ResourceRecord): Pick<Trial, "name" | "inputs"> {
  return { name: nameOf(record), inputs: reveal(record.inputs) };
}

export async function rebuildProvider(run: Run, record: ResourceRecord): Promise<ResourceProvider | undefined> {
  const { locator } = record;
  const module = locator?.module;
  if (!locator || module === undefined || run.unloadable.has(module)) return undefined;
  try {
    const { program } = run.options;
    const { className, rebuildable: isTrusted = false } = locator;
    if (program.rebuilder) {
      return await program.rebuilder.rebuild({ module, className, isTrusted, ...argumentsIn(record) });
    }
    const found = await runInScope({ host: run, search: "import" }, () => program.findClass(module, className));
    if (!found || !isTrusted) return undefined;
    return runInScope({ host: run, search: "construct" }, () => construct(found, record));
  } catch (error) {
    run.unloadable.set(module, run.redactor.redact(PurveyError.from(error).message));
    return undefined;
  }
}

function construct(resourceClass: ResourceClass, record: Recorded): ResourceProvider | undefined {
  const attempt = (...args: unknown[]): ResourceProvider | undefined => {
    try {
      Reflect.construct(resourceClass, [nameOf(record), ...args]);
    } catch (thrown) {
      if (thrown instanceof Handover && thrown.resourceClass === resourceClass) return thrown.provider;
    }
    return undefined;
  };
  // A constructor's arguments may differ from the props that it passes on, as with `{ siteId: args.site.id }`.
  const anything = (): unknown => outputOf(unknownResolution);
  const lenient = (): unknown =>
    new Proxy(reveal(record.inputs), { get: (inputs, key) => Reflect.get(inputs, key) ?? anything() });
  return (
    attempt(reveal(record.inputs)) ?? attempt(lenient(), anything(), anything()) ?? attempt(anything(), anything())
  );
}

/** The same object, or one of the same class with equal fields. A function is equal only to itself. */
function isEquivalent(
  rebuilt: ResourceProvider,
  original: ResourceProvider,
  originalFields: object | undefined,
): boolean {
  if (rebuilt === original) return true;
  if (Object.getPrototypeOf(rebuilt) !== Object.getPrototypeOf(original) || hasPrivateFields(original.constructor)) {
    return false;
  }
  return isDeepStrictEqual({ ...rebuilt }, originalFields);
}

/** They cannot be compared, and only the class's source tells of them. */
function hasPrivateFields(providerClass: unknown): boolean {
  for (let link = providerClass; typeof link === "function"; link = Object.getPrototypeOf(link)) {
    if (hasPrivateNames(link)) return true;
  }
  return false;
}
