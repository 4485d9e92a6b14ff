import { expect, test } from "vitest";
import { didYouMean, listOf } from "./wording.ts";

test.for([
  ["dmeo", 'Did you mean "demo"? '],
  ["Dynamic", 'Did you mean "dynamic"? '],
  ["script", 'Did you mean "scripts"? '],
  ["pulumi", ""],
  ["x", ""],
])("the nearest name to %s", ([name, offer]) => {
  expect(didYouMean(name, ["demo", "dynamic", "scripts", "db"])).toBe(offer);
});

test("a list reads as a sentence", () => {
  expect([listOf([]), listOf(["a"]), listOf(["a", "b", "c"], "or")]).toEqual(["", '"a"', '"a", "b" or "c"']);
});
