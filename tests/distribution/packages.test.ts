import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, temporaryDirectory, writeTree } from "@purvey/test-support";
import { expect, test } from "vitest";
import { builtPackages } from "./built-packages.ts";
import { run } from "./npm.ts";
import { typeErrors } from "./type-check.ts";

test.for(builtPackages)(
  "$name installs alone from its tarball, loads and has types",
  async ({ name, tarball, entries }) => {
    const user = temporaryDirectory({ "package.json": '{"type":"module"}' });
    await run(user, "npm", "install", tarball);

    const imports = entries.map(({ specifier }, index) => `export * as entry${index} from "${specifier}";`).join("\n");
    // The one wrong line shows that the types are really read.
    writeTree(user, { "load.js": imports, "use.ts": `${imports}\nexport { missing } from "${name}";` });
    await run(user, process.execPath, "load.js");
    expect(await typeErrors(user)).toEqual([expect.stringContaining("no exported member 'missing'")]);
  },
);

test("every package has the product's version", () => {
  const versionOf = (folder) => JSON.parse(readFileSync(join(repositoryRoot, folder, "package.json"), "utf8")).version;
  const versions = [versionOf("packages/cli"), ...builtPackages.map(({ version }) => version)];
  expect(new Set(versions)).toEqual(new Set([versionOf(".")]));
});

test("the notices give the terms of what is bundled, also where a package has no licence file", () => {
  const notices = readFileSync(join(repositoryRoot, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8").split(/^={80}\n/m);
  const noticeOf = (name) => notices.find((notice) => notice.startsWith(`${name} `));
  expect(noticeOf("commander")).toContain("Permission is hereby granted");
  expect(noticeOf("@bufbuild/protobuf")).toMatch(/Buf Technologies.*Google.*END OF TERMS AND CONDITIONS/s);
  expect(noticeOf("vitest")).toBeUndefined();
});
