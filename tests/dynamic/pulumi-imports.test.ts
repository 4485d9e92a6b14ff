import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createProject } from "./fixtures/project.ts";

const packages = {
  "node_modules/@pulumi/pulumi/package.json": '{ "name": "@pulumi/pulumi", "version": "3.0.0" }',
  "node_modules/@pulumi/pulumi/index.js": 'throw new Error("The installed Pulumi was loaded.");',
  "node_modules/notes/package.json": '{ "name": "notes" }',
  "node_modules/notes/index.js": `
    const fs = require("node:fs");
    const { Resource } = require("@pulumi/pulumi/dynamic");
    const provider = {
      async create({ name }) {
        fs.mkdirSync("world", { recursive: true });
        fs.writeFileSync("world/" + name, JSON.parse(process.env.PULUMI_CONFIG)["app:greeting"]);
        return { id: name };
      },
      delete: async (id) => fs.rmSync("world/" + id),
    };
    exports.Note = class Note extends Resource {
      constructor(name) { super(provider, name, { name }); }
    };`,
  "node_modules/plugin-sdk/package.json": '{ "name": "plugin-sdk", "type": "module", "exports": "./index.js" }',
  "node_modules/plugin-sdk/index.js": `
    import { CustomResource, runtime } from "@pulumi/pulumi";
    runtime.registerResourceModule("plugin", "index", {});
    export class Password extends CustomResource {
      constructor(name) { super("plugin:index:Password", name, {}, { version: "1.0.0" }); }
    }`,
};

describe("a program that imports Pulumi", () => {
  it("uses libraries from node_modules, and is refused a plugin's resource", async () => {
    const imports = 'import { Note } from "notes";\nimport { Password } from "plugin-sdk";\n';
    const { purvey, run, setProgram, world } = createProject(`${imports}new Note("a");`, packages);
    await purvey("env", "set", "greeting", "hello");
    await purvey("provision");
    expect(world()).toEqual({ a: "hello" });

    setProgram(`${imports}try { new Password("p"); } catch { new Note("fallback"); }`);
    const { exitCode, stderr } = await run(["provision"]);
    expect(stderr).toContain(
      'infra/index.ts:5: The resource "p" of the type plugin:index:Password needs a Pulumi plugin',
    );
    expect([exitCode, world()]).toEqual([1, { a: "hello" }]);

    setProgram("");
    await purvey("provision");
    expect(world()).toEqual({});
  });

  // Pulumi 3.260.0 wrote stack.json. Its source positions are taken out, and each serialized provider is a placeholder.
  it("goes on from a real export as Pulumi did", async () => {
    const fixture = (name: string) => readFileSync(new URL(`fixtures/pulumi-stack/${name}`, import.meta.url), "utf8");
    const { purvey, read } = createProject("", {
      "azure.yaml": "name: shop\ninfra:\n  provider: dynamic\n",
      "infra/index.ts": fixture("index.ts"),
      "infra/Pulumi.dev.yaml": "config:\n  shop:size: 1\n",
      "stack.json": fixture("stack.json"),
    });
    await purvey("env", "set", "size", "1");
    expect((await purvey("provision", "--preview")).stderr).toContain("a provision creates them again");
    expect((await purvey("dynamic", "state", "import", "stack.json")).stderr).toBe("");
    const imported = await purvey("provision", "--preview");
    expect(imported.stdout).toContain("Resources: 4 unchanged.");
    expect(imported.stderr).not.toContain("Pulumi.dev.yaml");

    await purvey("env", "set", "size", "2");
    expect((await purvey("provision")).stdout).toContain("2 replaced, 2 unchanged");
    expect(read("calls.txt")).toBe("delete user-db-1\ndelete db-1\ncreate db-2\ncreate user-db-2\n");

    await purvey("env", "new", "prod");
    expect((await purvey("dynamic", "state", "import", "stack.json")).stderr).toContain('of the stack "dev", but');
  });

  it("has its callbacks' side effects only in a provision", async () => {
    const { purvey, read, world } = createProject(`
      import { appendFileSync } from "node:fs";
      import * as pulumi from "@pulumi/pulumi";
      const item = new Item("a", { text: "x" });
      pulumi.all([item.id]).apply(([id]) => appendFileSync("calls.txt", id));`);
    await purvey("provision");
    await purvey("env", "refresh");
    await purvey("down", "--force");
    expect([read("calls.txt"), world()]).toEqual(["a", {}]);
  });
});
