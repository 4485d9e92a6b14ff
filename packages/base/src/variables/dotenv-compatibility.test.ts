import { expect, test } from "vitest";
import { azdDotenvProblem } from "./dotenv-compatibility.ts";

test.each(["A", "a.b_1", "1", "two words", "export", "__proto__", "ê"])("azd can store the key %j", (key) => {
  expect(azdDotenvProblem(key, "x")).toBeUndefined();
});

test.each(["", "my-key", "a=b", "a:b", "#a", " a", "a ", "a\nb", "export a", "é"])("azd loses the key %j", (key) => {
  expect(azdDotenvProblem(key, "x")).toContain("key");
});

test.each(["", "007", '"a" b', "C:\\dir", "it's", '{"a":"b"}', "a\r\nb", "😀"])(
  "azd can store the value %j",
  (value) => {
    expect(azdDotenvProblem("A", value)).toBeUndefined();
  },
);

test.each([
  ['say "hi"', "double quote"],
  ["dir\\", "backslash"],
  ["\ud83d", "surrogate"],
])("azd loses the value %j", (value, reason) => {
  expect(azdDotenvProblem("A", value)).toContain(reason);
});
