import { unknownValue } from "../values/index.ts";
import type { Declaration } from "./declaration.ts";

/** What an Output comes to. */
export interface Resolution {
  readonly value: unknown;
  /** Whether the value is, or holds, the unknown marker. */
  readonly unknown: boolean;
  readonly secret: boolean;
  /** Something that it needs failed, and has been reported. */
  readonly failed: boolean;
  readonly dependencies: readonly Declaration[];
}

/** A value now if it can be had now, so that the usual case makes no promise. The promise never rejects. */
export type Eventually<T> = T | Promise<T>;

/** The inside of an Output. */
export interface Source {
  resolve(): Eventually<Resolution>;
}

export const sourceKey: unique symbol = Symbol("source");

export const none: readonly never[] = [];

export const unknownResolution: Resolution = {
  value: unknownValue,
  unknown: true,
  secret: false,
  failed: false,
  dependencies: none,
};

export const failedResolution: Resolution = { ...unknownResolution, failed: true };

export function andThen<T, U>(value: Eventually<T>, next: (value: T) => Eventually<U>): Eventually<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

export function sourceFrom(resolution: Eventually<Resolution>): Source {
  let latest: Eventually<Resolution> = andThen(resolution, (resolved) => {
    if (resolution instanceof Promise) latest = resolved;
    return resolved;
  });
  return { resolve: () => latest };
}

/** `inner`, computed from `outer`, and so as secret and as dependent as both. */
export function derivedFrom(outer: Resolution, inner: Resolution): Resolution {
  const dependencies =
    inner.dependencies.length === 0 ? outer.dependencies : [...new Set([...outer.dependencies, ...inner.dependencies])];
  return { ...inner, secret: outer.secret || inner.secret, failed: outer.failed || inner.failed, dependencies };
}
