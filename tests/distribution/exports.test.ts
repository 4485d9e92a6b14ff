import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { builtPackages } from "./built-packages.ts";

// What is exported is promised. After adding to it on purpose, run `npm test -- exports.test --update`.
test.for(builtPackages)("$name exports what its list says", async ({ folder, entries }) => {
  const lines = entries.flatMap(({ specifier, types }) => {
    // The names in generated code are those of the wire, which has a test of its own.
    const names = /_pb\.d\.ts$/.test(types) ? [] : [...new Set(exportedNames(types))].sort();
    return [specifier, ...names.map((name) => `  ${name}`)];
  });
  expect(lines.length).toBeGreaterThan(entries.length);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`exports/${folder}.txt`);
});

/** The values and types that a declaration file exports, with the members of exported modules as `module.member`. */
function exportedNames(file) {
  const text = readFileSync(file, "utf8");
  const all = (pattern) => [...text.matchAll(pattern)];
  return [
    ...all(/^export (?:declare |abstract )*(?:const|function|class|interface|type|enum|namespace) (\w+)/gm).map(
      ([, name]) => name,
    ),
    ...all(/^export (?:type )?\{([^}]*)\}/gm).flatMap(([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? []),
    ...all(/^export (?:type )?\* (?:as (\w+) )?from "(.*)\.js"/gm).flatMap(([, alias, stem]) =>
      exportedNames(join(dirname(file), `${stem}.d.ts`)).map((name) => (alias ? `${alias}.${name}` : name)),
    ),
  ];
}
