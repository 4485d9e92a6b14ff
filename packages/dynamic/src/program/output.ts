import { PurveyError } from "@purvey/base";
import type { Callback } from "./declaration.ts";
import { gather } from "./gather.ts";
import type { Output } from "./output-types.ts";
import { currentScope, reportFailure, runInScope } from "./scope.ts";
import {
  andThen,
  derivedFrom,
  type Eventually,
  failedResolution,
  type Resolution,
  type Source,
  sourceFrom,
  sourceKey,
  unknownResolution,
} from "./source.ts";

const notText = "[an Output is not text: use interpolate or apply]";

class OutputValue {
  readonly [sourceKey]: Source;

  constructor(source: Source) {
    this[sourceKey] = source;
  }

  apply(callback: Callback): unknown {
    const scope = currentScope();
    if (!scope) return transform(this[sourceKey], callback);
    const inner = { ...scope, isInCallback: true };
    const call: Callback = (value) => runInScope(inner, () => callback(value));
    if (!skipsCallbacks()) return transform(this[sourceKey], call);
    const fate = scope.search === "construct" ? "skipped" : scope.host.callbackFilter?.fateOf(callback);
    if (fate === "harmless") return transform(this[sourceKey], call);
    if (fate === "needed") {
      return runInScope({ ...scope, isDemanded: true }, () => transform(this[sourceKey], call));
    }
    return derivedOutput((isDemand) =>
      andThen(this[sourceKey].resolve(), (outer) =>
        isDemand ? applyCallback(outer, call) : derivedFrom(outer, unknownResolution),
      ),
    );
  }

  get(): unknown {
    const scope = currentScope();
    if (scope?.providerCall === undefined) {
      throw new PurveyError("output_not_ready", "An Output's get() works only inside a provider's method.", {
        suggestion: "Use apply to work with the value.",
      });
    }
    const resolution = this[sourceKey].resolve();
    if (!(resolution instanceof Promise) && !resolution.failed) {
      scope.host.withholdStandIn(resolution.value);
      return resolution.value;
    }
    // With its resources ready, all that it can be waiting for is a callback that was skipped until now.
    const isReady = !(runInScope({ host: scope.host }, () => this[sourceKey].resolve()) instanceof Promise);
    if (resolution instanceof Promise && isReady) scope.awaited?.push(resolution);
    throw new PurveyError("output_not_ready", "get() was called on an Output that has not resolved yet.", {
      suggestion: "Pass the Output to the resource as an input, so that the engine waits for it.",
    });
  }

  toString(): string {
    const advice = "An Output was used as text, which gives a placeholder. Use interpolate, jsonStringify or apply.";
    currentScope()?.host.log("warn", advice);
    return notText;
  }

  toJSON(): string {
    return this.toString();
  }
}

// One proxy at the end of the prototype chain lifts member access, so that an Output itself is a plain, cheap object.
Object.setPrototypeOf(
  OutputValue.prototype,
  new Proxy(
    { [Symbol.for("nodejs.util.inspect.custom")]: () => "Output" },
    {
      get(target, key, receiver: OutputValue) {
        if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
        // With a `then`, every Output would be taken for a promise.
        if (key === "then" || key.startsWith("__") || !Object.hasOwn(receiver, sourceKey)) return undefined;
        return derivedOutput(() => andThen(receiver[sourceKey].resolve(), (whole) => memberOf(whole, key)));
      },
    },
  ),
);

/** A known member of a partly unknown object is known. */
function memberOf(whole: Resolution, key: string): Eventually<Resolution> {
  if (whole.failed || whole.value === unknownResolution.value) return whole;
  const member = (whole.value as Record<string, unknown> | null | undefined)?.[key];
  return andThen(gather(member, "program"), (part) => derivedFrom(whole, part));
}

/** `apply` for a callback that no run skips. */
export function transform<T>(source: Source, callback: Callback): Output<T> {
  return derivedOutput((isDemand) => {
    const outer = source.resolve();
    // Only `get()` cannot wait. A program relies on its callbacks running after the code that gave them.
    return andThen(isDemand ? outer : Promise.resolve(outer), (resolved) => applyCallback(resolved, callback));
  });
}

function applyCallback(outer: Resolution, callback: Callback): Eventually<Resolution> {
  const scope = currentScope();
  if (outer.failed || outer.unknown || scope?.search === "construct") {
    // A search's stand-ins are unknown too, but its callbacks are not the program's.
    if (outer.unknown && !scope?.search) scope?.host.noteSkippedCallback();
    return derivedFrom(outer, unknownResolution);
  }
  // Only text: a list from `all` is secret as a whole, though most of what it holds is not.
  if (outer.secret && typeof outer.value === "string") scope?.host.learnSecret(outer.value);
  try {
    return andThen(gather(callback(outer.value), "program"), (inner) => derivedFrom(outer, inner));
  } catch (error) {
    reportFailure(error);
    return failedResolution;
  }
}

function skipsCallbacks(): boolean {
  const scope = currentScope();
  return scope?.host.callbackFilter !== undefined && scope.providerCall === undefined && !scope.isDemanded;
}

/**
 * An Output that is computed from others. Where callbacks are skipped it is unknown to the program if one of them leads
 * to it, and is computed a second time, on demand, once a provider reads it.
 */
export function derivedOutput<T>(compute: (isDemand: boolean) => Eventually<Resolution>): Output<T> {
  const first = sourceFrom(compute(false));
  if (!skipsCallbacks()) return outputFrom(first);
  let demanded: Source | undefined;
  return outputFrom({
    resolve() {
      if (skipsCallbacks()) return first.resolve();
      demanded ??= sourceFrom(
        andThen(first.resolve(), (seen) => (seen.unknown && !seen.failed ? compute(true) : seen)),
      );
      return demanded.resolve();
    },
  });
}

export function outputFrom<T>(source: Source): Output<T> {
  return new OutputValue(source) as unknown as Output<T>;
}

export function outputOf<T>(resolution: Eventually<Resolution>): Output<T> {
  return outputFrom(sourceFrom(resolution));
}

export function sourceOf(output: object): Source {
  return (output as OutputValue)[sourceKey];
}

export function isOutput<T>(value: unknown): value is Output<T> {
  return value instanceof OutputValue;
}
