import fc from "fast-check";
import { expect, test } from "vitest";
import { formatJsonMember, parseJson, parseJsonInto } from "./json-text.ts";

function parseExactly(text) {
  const holder = {};
  parseJsonInto(holder, "value", text, "f");
  return holder;
}

function refuseInfinity(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("Too large.");
  return value;
}

test.each([
  ["", "f:1:1: The JSON cannot be read: expected a value."],
  ['{"key": hunter2}', "f:1:9: The JSON cannot be read: expected a value."],
  ['{"a": 1\n "b": 2}', 'f:2:2: The JSON cannot be read: expected "," or "}".'],
  ["{\n  // note\n}", "f:2:3: The JSON cannot be read: expected a name in double quotes."],
  ['{"a" 1}', 'f:1:6: The JSON cannot be read: expected ":".'],
  ["{} {}", "f:1:4: The JSON cannot be read: there is more text after the value."],
  ['["C:\\dir"]', "f:1:2: The JSON cannot be read: this string is not closed"],
])("locates the fault in %j", (text, message) => {
  expect(() => parseJson(text, "f")).toThrow(message);
});

test("limits nesting", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(parseJson(nested(256), "f")).toHaveLength(1);
  expect(() => parseJson(nested(257), "f")).toThrow("f:1:257: ");
  expect(() => parseJson(nested(200_000), "f")).toThrow("nested more than 256 levels");
});

test("numbers keep their digits until they are changed", () => {
  const text = '{"id":12345678901234567890,"list":[9007199254740993,1.50,-0,1e3],"__proto__":0.10}';
  const holder = parseExactly(text);
  expect(formatJsonMember(holder, "value")).toBe(text);
  expect(formatJsonMember(holder.value, "id")).toBe("12345678901234567890");
  holder.value.id = 7;
  expect(formatJsonMember(holder.value, "id")).toBe("7");
});

test("the reader agrees with JSON.parse on generated and mutated text", () => {
  const insertion = fc.constantFrom("", ...'{}[]",:\\ -0.\n');
  fc.assert(
    fc.property(fc.json(), fc.nat(), fc.nat(1), insertion, (json, position, removed, inserted) => {
      const at = position % json.length;
      const text = json.slice(0, at) + inserted + json.slice(at + removed);
      let expected: unknown;
      try {
        expected = JSON.parse(text, refuseInfinity);
      } catch {
        expect(() => parseExactly(text)).toThrow(/^f:\d+:\d+: /);
        return;
      }
      expect(JSON.parse(formatJsonMember(parseExactly(text), "value"))).toEqual(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
