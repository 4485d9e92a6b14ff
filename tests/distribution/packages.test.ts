import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createSandbox, installExtension, repositoryRoot, temporaryDirectory, writeTree } from "@purvey/test-support";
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

test("the installed core provisions with an extension that runs on the installed SDK", async () => {
  const sandbox = createSandbox({
    "package.json": '{"type":"module"}',
    "azure.yaml": "name: hello\ninfra: { provider: greeting, config: { name: Ada } }",
    "extension.js": `import { ExtensionHost } from "@purvey/extension-host";
      const deploy = async ({ config }) => ({ outputs: { GREETING: "hello " + config.name } });
      await new ExtensionHost().withProvisioningProvider("greeting", () => ({ deploy })).run();`,
    "embed.js": `import { createContext, Purvey } from "@purvey/core";
      await new Purvey(createContext({ cwd: process.cwd(), variables: process.env, environmentName: "dev" })).provision();`,
    ".azure/dev/.env": "",
  });
  const tarballs = builtPackages.filter(({ folder }) => ["core", "extension-host"].includes(folder));
  await run(sandbox.projectPath, "npm", "install", ...tarballs.map(({ tarball }) => tarball));
  const script = `import(${JSON.stringify(pathToFileURL(join(sandbox.projectPath, "extension.js")))});`;
  await installExtension(sandbox, { id: "test.greeting", providers: ["greeting"], script });

  expect(await sandbox.spawn(process.execPath, ["embed.js"]).finished).toMatchObject({ exitCode: 0, output: "" });
  expect(sandbox.read(".azure/dev/.env")).toContain('GREETING="hello Ada"');
});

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
