import { temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { inWrittenOrder } from "./written-order.ts";

const written = "{ z: 1, list: [{ y: 1, b: 1 }], m: { t: 1, a: 1 } }";
const sent = { m: { a: 2, t: 2 }, list: [{ b: 2, y: 2 }], z: 2 };
const inOrder = '{"z":2,"list":[{"y":2,"b":2}],"m":{"t":2,"a":2}}';
const other = "{ name: other, config: { list: [], m: {}, z: 1 } }";

test.for([
  ["infra", "", `infra: { config: ${written} }`, inOrder],
  ["infra.layers", "app", `infra: { layers: [${other}, { name: app, config: ${written} }] }`, inOrder],
  [
    "top-level layers",
    "app",
    `layers: [{ infra: [${other}] }, { infra: [{ name: app, config: ${written} }] }]`,
    inOrder,
  ],
  ["an anchor", "", `x: &x ${written}\ninfra: { config: *x }`, inOrder],
  ["a file that only azd reads", "", "infra: [", '{"list":[{"b":2,"y":2}],"m":{"a":2,"t":2},"z":2}'],
])("gives the values that were sent one order, for %s", async ([, name, text, expected]) => {
  const directory = temporaryDirectory({ "azure.yaml": text });
  expect(JSON.stringify(await inWrittenOrder(directory, name, sent))).toBe(expected);
});
