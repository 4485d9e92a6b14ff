import { expect, test } from "vitest";
import { wantedFiles } from "./files.ts";

test.each(["../up", "a/../../up", "/root", "C:/root", "a\\b", "", ".", "a//b", "a/", ".. /up"])(
  "refuses the name %j",
  (name) => {
    expect(() => wantedFiles({ [name]: "" })).toThrow("not a name inside the folder");
  },
);

test.each([
  [["a"], "not a mapping"],
  [{ a: "", "a/b": "" }, "both a file and a folder"],
  [{ a: { b: "" } }, "not text"],
  [{ a: null }, "not text"],
])("refuses %j", (files, message) => {
  expect(() => wantedFiles(files)).toThrow(message);
});
