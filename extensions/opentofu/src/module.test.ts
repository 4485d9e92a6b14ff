import { temporaryDirectory } from "@purvey/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineOf } from "./hcl-outline.ts";
import { readModule } from "./module.ts";
import { openTofu, terraform } from "./tool.ts";

const read = (files, tool = openTofu) => readModule(temporaryDirectory(files), tool);
const s3 = 'terraform {\n  backend "s3" {}\n}\n';

test.for([
  ["a backend", { "main.tf": s3 }, "s3"],
  ["CRLF and a byte order mark", { "main.tf": `\ufeff${s3.replaceAll("\n", "\r\n")}` }, "s3"],
  ["an unquoted label", { "main.tf": "terraform {\n backend oci {\n}\n}" }, "oci"],
  ["a cloud block", { "main.tf": '# no backend\nterraform {\n cloud {\n organization = "a"\n}\n}' }, "cloud"],
  ["the JSON syntax", { "main.tf.json": '{"terraform":[{"backend":{"gcs":{}}}]}' }, "gcs"],
  ["an override", { "z.tf": s3, "a_override.tf": 'terraform {\n backend "local" {}\n}' }, "local"],
  ["comments", { "main.tf": `/*\n${s3}*/\nterraform {\n # backend "s3" {}\n // backend "s3" {}\n}` }, "local"],
  ["a heredoc", { "main.tf": `locals {\n a = <<-END\n}\n${s3}  END\n}` }, "local"],
  ["a CRLF heredoc before it", { "main.tf": `locals {\r\n a = <<END\r\n{\r\nEND\r\n}\r\n${s3}` }, "s3"],
  [
    "awkward strings before it",
    { "main.tf": `locals {\n a = "\\"{ # /* $\${ \${f("{", { b = "}" })}"\n}\n${s3}` },
    "s3",
  ],
  ["a resource's block of that name", { "main.tf": 'resource "a" "b" {\n backend {\n}\n}' }, "local"],
  ["a file in a subfolder, or hidden", { "main.tf": "", "child/main.tf": s3, ".old.tf": s3 }, "local"],
])("the backend is found despite %s", ([, files, backend]) => {
  expect(read(files).backend).toBe(backend);
});

test("a .tofu file takes the place of its .tf file for OpenTofu alone", () => {
  const files = { "main.tf": 'output "A" {}', "main.tofu": 'output "B" {}', "more.tf.json": '{"output":{"C":{}}}' };
  expect(read(files, openTofu).outputs).toEqual(["B", "C"]);
  expect(read(files, terraform).outputs).toEqual(["A", "C"]);
});

test("sensitive variables are found", () => {
  const { sensitiveVariables } = read({
    "main.tf": `variable "a" { sensitive = true }
      variable "b" {
        default   = { sensitive = true }
        sensitive = false
      }
      variable "c" {
        type      = object({ x = string })
        sensitive = true # of course
      }`,
    "more.tf.json": '{"variable":{"d":{"sensitive":true},"e":{}}}',
  });
  expect(sensitiveVariables).toEqual(["a", "c", "d"]);
});

test("nothing that follows a block can hide it or break the outline", () => {
  const pieces = fc.array(fc.constantFrom('"', "${", "{", "}", "<<A\n", "A\n", "/*", "#", "\\", "=", "\n", "a "));
  fc.assert(
    fc.property(pieces, (rest) => outlineOf(`output "A" {}\n${rest.join("")}`)[0].label === "A"),
    { seed: 1 },
  );
});
