import { PurveyError } from "@purvey/base";
import { gather } from "./gather.ts";
import type { Output } from "./output-types.ts";
import { currentScope, reportFailure } from "./scope.ts";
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

  apply(callback: (value: unknown) => unknown): unknown {
    return outputOf(applyCallback(this[sourceKey], callback));
  }

  get(): unknown {
    if (currentScope()?.providerCall === undefined) {
      throw new PurveyError("output_not_ready", "An Output's get() works only inside a provider's method.", {
        suggestion: "Use apply to work with the value.",
      });
    }
    const resolution = this[sourceKey].resolve();
    if (!(resolution instanceof Promise) && !resolution.failed) return resolution.value;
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
        return outputOf(andThen(receiver[sourceKey].resolve(), (whole) => memberOf(whole, key)));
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

async function applyCallback(source: Source, callback: (value: unknown) => unknown): Promise<Resolution> {
  const outer = await source.resolve();
  const scope = currentScope();
  if (outer.failed || outer.unknown || scope?.search === "construct") {
    if (outer.unknown) scope?.host.noteSkippedCallback();
    return derivedFrom(outer, unknownResolution);
  }
  // Only text: a list from `all` is secret as a whole, though most of what it holds is not.
  if (outer.secret && typeof outer.value === "string") scope?.host.learnSecret(outer.value);
  try {
    return derivedFrom(outer, await gather(callback(outer.value), "program"));
  } catch (error) {
    reportFailure(error);
    return failedResolution;
  }
}

export function outputFrom<T>(source: Source): Output<T> {
  return new OutputValue(source) as unknown as Output<T>;
}

export function outputOf<T>(resolution: Eventually<Resolution>): Output<T> {
  return outputFrom(sourceFrom(resolution));
}

export function isOutput<T>(value: unknown): value is Output<T> {
  return value instanceof OutputValue;
}
