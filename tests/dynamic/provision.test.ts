import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, repositoryRoot, requireAzd } from "@purvey/test-support";
import { describe, expect, it } from "vitest";
import { createProject, header } from "./fixtures/project.ts";

function exampleProject() {
  const sandbox = createSandbox();
  cpSync(join(repositoryRoot, "examples", "dynamic-files"), sandbox.projectPath, { recursive: true });
  return sandbox;
}

describe("the dynamic provider", () => {
  it("takes the example through preview, provision, drift and down", async () => {
    const { purvey, run, read, write, projectPath } = exampleProject();
    await purvey("env", "new", "dev");
    expect((await purvey("provision", "--preview")).stdout).toMatch(
      /text: \(known after provision\)[\s\S]*4 to create/,
    );
    expect(existsSync(join(projectPath, "site-dev"))).toBe(false);

    const { outputs } = JSON.parse((await purvey("provision", "-o", "json")).stdout);
    expect([outputs.PAGE_COUNT.value, read("site-dev/about.txt")]).toEqual(["2", "Hello: about\n"]);
    expect((await purvey("provision", "--no-state")).stdout).toContain("no changes");

    write({ "site-dev/about.txt": "edited" });
    expect((await purvey("env", "refresh")).stdout).toContain('text: "Hello: about\\n" -> "edited"');
    await purvey("provision");
    expect(read("site-dev/about.txt")).toBe("Hello: about\n");

    expect((await run(["env", "remove", "dev", "--no-prompt"])).stderr).toContain("4 resources");
    await purvey("down", "--force");
    expect(existsSync(join(projectPath, "site-dev"))).toBe(false);
    expect(read(".azure/dev/.env")).not.toContain("PAGE_COUNT");
  });

  it("does the same under azd", async (context) => {
    const sandbox = exampleProject();
    const azd = await requireAzd(context, sandbox);
    await sandbox.purvey("extension", "install", "purvey.dynamic");
    await azd("env", "new", "dev");
    expect((await azd("provision", "--preview")).output).toContain("4 to create");
    await azd("provision");
    expect(sandbox.read(".azure/dev/.env")).toContain('SITE_INDEX="site-dev/index.txt"');
    expect((await azd("dynamic", "state", "list")).stdout).toContain("site-dev/about.txt");

    sandbox.write({ "site-dev/about.txt": "edited" });
    await azd("env", "refresh");
    expect((await azd("dynamic", "state", "show", "about")).stdout).toContain('"text": "edited"');
    await azd("provision");
    expect(sandbox.read("site-dev/about.txt")).toBe("Hello: about\n");
    expect((await sandbox.purvey("provision")).stdout).toContain("no changes");

    const project = sandbox.read("azure.yaml");
    sandbox.write({
      "azure.yaml": "name: app\ninfra:\n  layers:\n    - { name: site, path: infra, provider: dynamic }\n",
    });
    expect((await azd.run(["provision"])).output).toContain('layer move "" site');
    sandbox.write({ "azure.yaml": project });

    await azd("down", "--force");
    expect(existsSync(join(sandbox.projectPath, "site-dev"))).toBe(false);
    expect(sandbox.read(".azure/dev/.env")).not.toContain("SITE_INDEX");
  });

  it("waits for work that nobody awaits, and not for what a provider leaves open", async () => {
    const { purvey, world } = createProject(`
      import { createServer } from "node:net";
      import { pbkdf2 } from "node:crypto";
      provider.configure = async () => {
        setInterval(() => {}, 1000);
        createServer().listen(0, "127.0.0.1");
        console.log("connected");
      };
      new Item("a", { text: "1" }).id.apply(() => {
        setTimeout(() => pbkdf2("a", "b", 20000, 8, "sha256", () => new Item("late", { text: "2" })), 100);
      });
    `);
    expect((await purvey("provision")).stdout).toContain('Item "a": connected');
    expect((await purvey("provision")).stdout).toContain("no changes");
    expect(world()).toEqual({ a: "1", late: "2" });
  });

  it.each([
    ['setTimeout(() => { throw new Error("slip"); });', "The program failed at infra/index.ts:3: slip"],
    ['Promise.reject(new Error("slip"));', "The program failed at infra/index.ts:3: slip"],
    ["await new Promise(() => {});", "waits for something that can never happen"],
    ["process.exit(0);", "called process.exit(0)"],
  ])("deletes nothing after %s", async (code, message) => {
    const { purvey, run, world, setProgram } = createProject('new Item("a", { text: "1" });');
    await purvey("provision");
    setProgram(code);
    const { exitCode, stderr } = await run(["provision"]);
    expect([exitCode, world()]).toEqual([1, { a: "1" }]);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("never takes a missing program for an empty one", async () => {
    const { purvey, run, world, projectPath } = createProject('new Item("a", { text: "1" });');
    await purvey("provision");
    rmSync(join(projectPath, "infra/index.ts"));
    expect((await run(["provision"])).stderr).toContain("There is no program at infra/index.ts.");
    expect(world()).toEqual({ a: "1" });
  });

  it("keeps resources when the project is renamed, and stops until a renamed layer's records are moved", async () => {
    const { purvey, run, write, world, stateFiles } = createProject('new Item("a", { text: "1" });');
    await purvey("provision");
    write({ "azure.yaml": "name: renamed\ninfra:\n  layers:\n    - { name: app, path: infra, provider: dynamic }\n" });
    expect((await run(["provision"])).stderr).toContain("purvey layer move");
    await purvey("dynamic", "state", "move", "", "app");
    expect((await purvey("provision")).stdout).toContain("no changes");
    expect([world(), stateFiles()]).toEqual([
      { a: "1" },
      ["dynamic.app.kept-2.jsonl", "dynamic.app.live.json", "dynamic.app.snapshot.jsonl"],
    ]);
  });

  it("keeps each layer's state apart, and hands one's secret export to the next", async () => {
    const { purvey, run, world, read } = createProject(
      'export const TOKEN = purvey.secret(new Item("a", { text: "t0ken" }).text);',
      {
        "azure.yaml": `name: app
infra:
  provider: dynamic
  layers:
    - { name: first, path: infra }
    - { name: second, path: infra, module: second, dependsOn: [first] }
`,
        "infra/second.ts": `${header} new Item("b", { text: new purvey.Config().requireSecret("TOKEN") });`,
      },
    );
    await purvey("provision");
    expect([world(), read(".azure/dev/.env").includes("t0ken")]).toEqual([{ a: "t0ken", b: "t0ken" }, false]);
    expect((await run(["dynamic", "state", "list"])).stderr).toContain('--layer with "first" or "second"');
    await purvey("down", "second", "--force");
    expect(world()).toEqual({ a: "t0ken" });
  });

  it("keeps secrets out of sight, of state and of .env, unless the layer names them", async () => {
    const code = `
      const item = new Item("a", { text: new purvey.Config().requireSecret("password") });
      item.text.apply((text) => console.log("it is " + text));
      export const HIDDEN = item.text, STORED = purvey.secret("stored-value");`;
    const yaml =
      "name: app\ninfra:\n  provider: dynamic\n  config: { password: '${PASSWORD}', storeSecrets: [STORED] }\n";
    const { run, read, world, configDirectory, projectPath } = createProject(code, { "azure.yaml": yaml });
    const purvey = (args: string[], more = {}) => run(args, { variables: { PASSWORD: "hunter2!", ...more } });

    const underCi = await purvey(["provision"], { CI: "true" });
    expect(underCi.stderr).toMatch(/on this CI runner[\s\S]*PURVEY_PASSPHRASE/);
    expect([underCi.exitCode, world()]).toEqual([1, {}]);

    const { output, exitCode } = await purvey(["provision"]);
    expect(exitCode, output).toBe(0);
    expect([world(), output]).toEqual([{ a: "hunter2!" }, expect.stringContaining("it is [secret]")]);
    const shown = (await purvey(["dynamic", "state", "show", "a"])).stdout;
    const key = readFileSync(join(configDirectory, "purvey/secrets.key"), "utf8").trim();
    const stored = readdirSync(join(projectPath, ".azure/dev")).map((name) => read(`.azure/dev/${name}`));
    expect([output, shown, ...stored].filter((text) => text.includes("hunter2") || text.includes(key))).toEqual([]);
    expect(read(".azure/dev/.env")).toContain('STORED="stored-value"');

    await purvey(["dynamic", "state", "rekey"], { PURVEY_NEW_PASSPHRASE: "new" });
    expect((await purvey(["provision"])).stderr).toContain("There is no key");
    const revealed = await purvey(["dynamic", "output", "HIDDEN", "--show-secrets"], { PURVEY_PASSPHRASE: "new" });
    expect(revealed.stdout).toBe("hunter2!\n");
    // The variable that the config needs is not set here.
    await run(["down", "--force"], { variables: { PURVEY_PASSPHRASE: "new" } });
    expect(world()).toEqual({});
  });

  it("deletes nothing after a program that sets a failing exit code", async () => {
    const { purvey, run, setProgram, world } = createProject('new Item("a", { text: "1" });');
    await purvey("provision");
    setProgram(
      'Promise.reject(new Error("no token")).catch(({ message }) => { console.error(message); process.exitCode = 2; });',
    );
    const { stdout, stderr } = await run(["provision"]);
    expect(stderr).toContain("The program failed: It set process.exitCode to 2.");
    // Progress would be indented, and on a terminal erased.
    expect([stdout, world()]).toEqual([expect.stringMatching(/^no token$/m), { a: "1" }]);
  });

  it("deletes what a killed run made, once it has left the program", async () => {
    const { purvey, run, setProgram, world } = createProject(
      'new Item("b", { text: new Item("a", { text: "1" }).id });',
    );
    await run(["provision"], { variables: { DIE: "create b after" } });
    await purvey("dynamic", "state", "adopt", "b", "b");
    setProgram("");
    await purvey("provision");
    expect(world()).toEqual({});
  });

  const kindOf = (start) => ({
    "infra/kind.ts": `import { dynamic } from "@purvey/dynamic";
      import { provider } from "./item";
      const other = { ...provider };
      let count = 0;
      export const settings = { zone: "us" };
      class Zoned {
        constructor(readonly zone) {}
        create(inputs) { return provider.create(inputs); }
        delete(id) { return provider.delete(id); }
      }
      export class Kind extends dynamic.Resource {
        constructor(name, { text }) { ${start} }
      }`,
  });

  it.each([
    ["chooses its provider", "if (text) super(provider, name, { name, text }); else super(other, name, { name });"],
    ["makes its provider from an input", "super(new Zoned(text), name, { name, text });"],
  ])("deletes what a killed run made with a class that %s", async (_, start) => {
    const code = 'import { Kind } from "./kind";\nnew Item("b", { text: new Kind("a", { text: "1" }).id });';
    const { purvey, run, setProgram, world } = createProject(code, kindOf(start));
    await run(["provision"], { variables: { DIE: "create b before" } });
    expect(world()).toEqual({ a: "1" });
    await purvey("dynamic", "state", "retry", "b");
    setProgram("");
    await purvey("provision");
    expect(world()).toEqual({});
  });

  it("does not trust a provider that a killed run made from a variable", async () => {
    const { purvey, run, setProgram, world } = createProject(
      `import { Kind, settings } from "./kind";
      settings.zone = "eu";
      new Item("b", { text: new Kind("a", { text: "1" }).id });`,
      kindOf("super(new Zoned(settings.zone), name, { name, text });"),
    );
    await run(["provision"], { variables: { DIE: "create b before" } });
    await purvey("dynamic", "state", "retry", "b");
    setProgram("");
    expect((await run(["provision"])).stderr).toContain("its provider cannot be rebuilt from its inputs");
    expect(world()).toEqual({ a: "1" });
  });

  it("does not disturb a class that counts its instances", async () => {
    const { purvey, world } = createProject(
      'import { Kind } from "./kind";\nnew Kind("a", { text: "1" }).id.apply(() => new Kind("b", { text: "1" }));',
      kindOf("super(text ? provider : other, name, { name, text: String(++count) });"),
    );
    await purvey("provision");
    expect(world()).toEqual({ a: "1", b: "2" });
  });

  it("refuses a copy of an environment's folder, and takes a renamed one", async () => {
    const { purvey, run, projectPath, world } = createProject('new Item("a", { text: "1" });');
    await purvey("provision");
    const [dev, prod] = [join(projectPath, ".azure/dev"), join(projectPath, ".azure/prod")];
    cpSync(dev, prod, { recursive: true });
    expect((await run(["down", "--force", "-e", "prod"])).stderr).toContain('belong to the environment "dev"');
    expect(world()).toEqual({ a: "1" });
    rmSync(dev, { recursive: true });
    await purvey("down", "--force", "-e", "prod");
    expect(world()).toEqual({});
  });

  it("shows why a resource is replaced", async () => {
    const program = (text) => `new Item("a", { text: "${text}" }, { replaceOnChanges: ["text"] });`;
    const { purvey, setProgram } = createProject(program("1"));
    await purvey("provision");
    setProgram(program("2"));
    expect((await purvey("provision", "--preview")).stdout).toMatch(/^ +\([^():]+\)$/m);
  });

  it("shows what a program prints under azd", async (context) => {
    const project = createProject('console.log("from the program");');
    const azd = await requireAzd(context, project);
    await project.purvey("extension", "install", "purvey.dynamic");
    expect((await azd("provision")).output).toContain("from the program");
  });

  it("finds no change under azd in a setting that the program makes text of", async (context) => {
    // azd's order is random, and with this many keys it is never the file's.
    const tags = JSON.stringify(Object.fromEntries([..."qwertyuiopasdfghjklzxcvbnm"].map((key) => [key, 1])));
    const project = createProject('new Item("a", { text: JSON.stringify(new purvey.Config().getObject("tags")) });', {
      "azure.yaml": `name: app\ninfra:\n  provider: dynamic\n  config:\n    tags: ${tags}\n`,
    });
    const azd = await requireAzd(context, project);
    await project.purvey("extension", "install", "purvey.dynamic");
    await azd("provision");
    expect(project.world()).toEqual({ a: tags });
    expect((await project.purvey("provision")).stdout).toContain("no changes");
  });

  it("points out a rename that has no alias", async () => {
    const program = (
      name,
    ) => `class Same extends purvey.dynamic.Resource {}\nnew Same(provider, "${name}", { name: "a", text: "1" });
      purvey.dynamic.registerProvider("Same", provider);`;
    const { purvey, setProgram } = createProject(program("old"));
    await purvey("provision");
    setProgram(program("new"));
    expect((await purvey("provision", "--preview")).stderr).toContain('give it aliases: [{ name: "old" }]');
  });

  it("forgets, exports and imports records", async () => {
    const { purvey, run, write, world } = createProject('new Item("b", { text: new Item("a", { text: "1" }).id });');
    await purvey("provision");
    write({ "backup.json": (await purvey("dynamic", "state", "export")).stdout });
    expect((await run(["dynamic", "state", "forget", "b"])).stderr).toContain("--force");
    await purvey("dynamic", "state", "forget", "b", "--force");
    expect(JSON.parse((await purvey("dynamic", "state", "list", "-o", "json")).stdout)).toMatchObject([{ name: "a" }]);
    expect((await run(["dynamic", "state", "import", "backup.json"])).stderr).toContain("already records 1 resource");
    await purvey("dynamic", "state", "import", "backup.json", "--force");
    expect((await purvey("dynamic", "graph")).stdout).toContain("r2 --> r1");
    expect(world()).toEqual({ a: "1", b: "a" });
  });
});
