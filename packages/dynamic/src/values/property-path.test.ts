import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatPath, parsePath, resetPaths } from "./property-path.ts";
import { mask, Secret } from "./value.ts";

describe("property paths", () => {
  it.each([
    ["a", { a: 1 }, { a: 2, b: 2 }, { a: 1, b: 2 }],
    ["a", {}, { a: 2 }, {}],
    ["a.b", { a: { b: 1 } }, {}, { a: { b: 1 } }],
    ["a.b", {}, {}, {}],
    ["a[1]", { a: [1, 1] }, { a: [2, 2, 2] }, { a: [2, 1, 2] }],
    ['a["x.y"]', { a: { "x.y": 1 } }, { a: { "x.y": 2, x: 2 } }, { a: { "x.y": 1, x: 2 } }],
    ["a[*].b", { a: [{ b: 1 }] }, { a: [{ b: 2, c: 2 }, { b: 2 }] }, { a: [{ b: 1, c: 2 }, { b: 2 }] }],
    ["*", { a: 1 }, { b: 2 }, { a: 1 }],
    ["a.b", { a: new Secret({ b: 1 }) }, { a: { b: 2, c: 2 } }, { a: { b: "[secret]", c: 2 } }],
  ])("resets %s", (path, olds, news, expected) => {
    expect(mask(resetPaths(news, olds, [parsePath(path)]))).toEqual(expected);
  });

  it.each(["", ".a", "a.", "a[", "a[x]", "a[0]b", 'a["b]'])("refuses %j", (path) => {
    expect(() => parsePath(path)).toThrow("is not a property path");
  });

  it("parses whatever it formats", () => {
    const path = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.nat(999)), { minLength: 1 });
    fc.assert(
      fc.property(path, (segments) => void expect(parsePath(formatPath(segments))).toEqual(segments)),
      { seed: 1 },
    );
  });

  it("gives a path or its own error for any text", () => {
    const text = fc.string({ unit: fc.constantFrom(...'a.[]"*\\0') });
    const outcome = (path: string) => {
      try {
        return parsePath(path).length > 0;
      } catch (error) {
        return error.code === "invalid_property_path";
      }
    };
    fc.assert(fc.property(text, outcome), { seed: 1, numRuns: 1000 });
  });
});
