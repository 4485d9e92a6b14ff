import { isRecord } from "@purvey/base";

/** JSON that is the same for equal values. azd sends the keys of an object in no fixed order. */
export function canonicalJson(json: unknown): string {
  return JSON.stringify(json, (_, value) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
