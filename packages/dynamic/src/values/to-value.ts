import { formatPath, type PathSegment } from "./property-path.ts";
import { maxDepth, type Properties, Secret, secretKey, setOwn, type Value } from "./value.ts";

/** Called with a phrase such as `tags.size is a bigint` for each part that had to be left out. */
export type OnBadValue = (problem: string) => void;

/**
 * What a program or a provider gave, as a Value with sorted keys. Functions and undefined members are dropped, a Date
 * or URL becomes its text, and any other object is its own enumerable members.
 */
export function toProperties(object: object, onBadValue: OnBadValue): Properties {
  return convertMembers(object, [], onBadValue);
}

function convertMembers(object: object, path: PathSegment[], onBadValue: OnBadValue): Properties {
  const members: Properties = {};
  for (const key of Object.keys(object).sort()) {
    path.push(key);
    if (key === secretKey) onBadValue(`${formatPath(path)} is a reserved name`);
    const member = key === secretKey ? undefined : convert((object as Record<string, unknown>)[key], path, onBadValue);
    if (member !== undefined) setOwn(members, key, member);
    path.pop();
  }
  return members;
}

function convert(value: unknown, path: PathSegment[], onBadValue: OnBadValue): Value | undefined {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (value === undefined || typeof value === "function") return undefined;
  // JSON has no negative zero.
  if (typeof value === "number" && Number.isFinite(value)) return value || 0;
  const problem = problemWith(value, path.length);
  if (problem) {
    onBadValue(`${formatPath(path.length > maxDepth ? path.slice(0, 1) : path)} ${problem}`);
    return undefined;
  }
  if (value instanceof Date || value instanceof URL) return value.toJSON();
  if (value instanceof Secret) {
    const inner = convert(value.value, path, onBadValue);
    return inner === undefined || inner instanceof Secret ? inner : new Secret(inner);
  }
  if (!Array.isArray(value)) return convertMembers(value as object, path, onBadValue);
  return Array.from(value, (item, index) => {
    path.push(index);
    const converted = convert(item, path, onBadValue) ?? null;
    path.pop();
    return converted;
  });
}

function problemWith(value: unknown, depth: number): string | undefined {
  if (value instanceof Unusable) return value.problem;
  if (typeof value === "number") return `is ${value}`;
  if (typeof value !== "object") return `is a ${typeof value}`;
  if (depth > maxDepth) return `contains itself, or is nested more than ${maxDepth} deep`;
  return isOpaque(value) ? `is a ${value?.constructor.name}` : undefined;
}

/** Whether an object's content is not in its members. */
export function isOpaque(value: unknown): boolean {
  return value instanceof Map || value instanceof Set || value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

/** Takes the place of a part that could not be copied, until the conversion reports it with its path. */
export class Unusable {
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}
