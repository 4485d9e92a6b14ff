import type { JsonValue } from "@purvey/base";
import { formatPath, type PathSegment } from "./property-path.ts";
import { hasSecret, isEqual, isProperties, mask, own, type Properties, Secret, type Value } from "./value.ts";

/** One difference, with secrets masked. A side on which the property is absent is undefined. */
export interface PropertyChange {
  path: string;
  before: JsonValue | undefined;
  after: JsonValue | undefined;
}

export function propertyChanges(before: Properties, after: Properties): PropertyChange[] {
  const changes: PropertyChange[] = [];
  compare(before, after, [], changes);
  return changes;
}

function compare(
  before: Value | undefined,
  after: Value | undefined,
  path: PathSegment[],
  changes: PropertyChange[],
): void {
  if (isProperties(before) && isProperties(after)) {
    for (const key of Object.keys({ ...before, ...after }).sort()) {
      compare(own(before, key), own(after, key), [...path, key], changes);
    }
  } else if (Array.isArray(before) && Array.isArray(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++) {
      compare(before[index], after[index], [...path, index], changes);
    }
  } else if (!isEqual(before, after)) {
    // The earlier value of what is secret now is likely a secret too, and the other way round.
    const hidden = hasSecret(before) || hasSecret(after);
    const shown = (value: Value | undefined): JsonValue | undefined =>
      value === undefined ? undefined : mask(hidden && !hasSecret(value) ? new Secret(value) : value);
    changes.push({ path: formatPath(path), before: shown(before), after: shown(after) });
  }
}
