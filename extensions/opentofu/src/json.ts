import type { JsonObject, JsonValue } from "@purvey/extension-host";

// The tools' integers have any length, and JSON.parse rounds the long ones. Those travel as marked text instead.
const mark = "\ufdd0";
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const longInteger = /^-?\d{16,}$/;

/** Like `JSON.parse`, but `toJson` gives every integer back exactly. `T` is taken on trust. */
export function parseExactly<T>(text: string): T {
  const protect = (token: string): string => (longInteger.test(token) ? `"${mark}${token}"` : token);
  return JSON.parse(/\d{16}/.test(text) ? text.replace(stringOrNumber, protect) : text);
}

export function toJson(value: JsonValue): string {
  return JSON.stringify(value).replace(/"\ufdd0(-?\d+)"/g, "$1");
}

/** A long integer of `parseExactly` as a bigint, and any other value as it is. */
export function exact(value: JsonValue): JsonValue | bigint {
  return typeof value === "string" && /^\ufdd0-?\d+$/.test(value) ? BigInt(value.slice(1)) : value;
}

/** The member of a mapping or a list, if the value is one and has it. */
export function memberOf(value: JsonValue | undefined, key: string): JsonValue | undefined {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}
