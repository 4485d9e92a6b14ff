import { join } from "node:path";
import { createSandbox, installExtension } from "@purvey/test-support";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { sdkExtension } from "../host/extensions.ts";

const source = `
  const phase = (who, name) => async ({ service, artifacts, signal, image }) => {
    const seen = Object.values(artifacts).flat().map(({ location }) => location.split(/[\\\\/]/).at(-1));
    appendFileSync(process.env.NOTES, [service.name, who + "." + name, image, ...seen].filter(Boolean).join(" ") + "\\n");
    if (service.config?.hang === name) await new Promise((_, reject) => signal.addEventListener("abort", reject));
    return { artifacts: [{ kind: "archive", location: who + "-" + name, locationKind: "local" }] };
  };
  const phases = (who, ...names) => () => Object.fromEntries(names.map((name) => [name, phase(who, name)]));
  ${sdkExtension(`
    .withFrameworkService("rust", phases("F", "restore", "build", "package"))
    .withServiceTarget("box", phases("T", "package", "publish", "deploy"))
    .withServiceEventHandler("predeploy", ({ service }) => appendFileSync(process.env.NOTES, service.name + " event\\n"), { language: "rust" })`)}`;

async function withServices(services, { files, ...more } = {}) {
  const sandbox = createSandbox({
    "azure.yaml": stringify({ name: "x", infra: { provider: "demo" }, services, ...more }),
    ...files,
  });
  sandbox.variables.NOTES = join(sandbox.projectPath, "notes.txt");
  const capabilities = ["service-target-provider", "framework-service-provider", "lifecycle-events"];
  await installExtension(sandbox, {
    id: "acme.box",
    providers: [{ name: "box", type: "service-target" }],
    capabilities,
    source,
  });
  const notesOf = async (...args) => {
    sandbox.write({ "notes.txt": "" });
    await sandbox.purvey(...args);
    return sandbox.read("notes.txt").split("\n").filter(Boolean);
  };
  return { sandbox, notesOf };
}

const box = { host: "box", project: "." };
const hook = (text) => ({ run: `echo ${text} >> notes.txt` });

test("each command runs its phases, and each phase sees what the earlier ones made", async () => {
  const api = { ...box, language: "rust", hooks: { predeploy: hook("api hook") } };
  const { sandbox, notesOf } = await withServices(
    { api },
    { hooks: { predeploy: hook("project hook") }, files: { "T-package": "zipped" } },
  );
  expect(await notesOf("restore")).toEqual(["api F.restore"]);
  expect(await notesOf("build")).toEqual(["api F.restore", "api F.build F-restore"]);
  expect(await notesOf("deploy")).toEqual([
    "project hook",
    "api F.restore",
    "api F.build F-restore",
    "api F.package F-restore F-build",
    "api T.package F-restore F-build F-package",
    "api T.publish F-restore F-build F-package T-package",
    "api hook",
    "api event",
    "api T.deploy F-restore F-build F-package T-package T-publish",
  ]);

  await sandbox.purvey("package", "api", "--output-path", "out/api.zip");
  expect(sandbox.read("out/api.zip")).toBe("zipped");
  expect(await notesOf("publish", "api", "--from-package", "out/api.zip", "--to", "image:2")).toEqual([
    "api T.publish image:2 api.zip",
  ]);
  expect(JSON.parse((await sandbox.purvey("deploy", "-o", "json")).stdout)).toMatchObject({
    services: { api: { artifacts: [{ kind: "archive", location: "T-deploy", locationKind: "local" }] } },
  });
});

test("services deploy after those that they use, by condition and by folder", async () => {
  const services = {
    api: { ...box, uses: ["db"] },
    db: { ...box, project: "db" },
    extra: { ...box, condition: "${EXTRA}" },
  };
  const { sandbox, notesOf } = await withServices(services, { files: { "db/src/.keep": "" } });
  const deployed = (notes) => notes.filter((note) => note.includes("T.deploy")).map((note) => note.split(" ")[0]);
  expect(deployed(await notesOf("deploy"))).toEqual(["db", "api"]);
  expect(deployed(await notesOf("deploy", "-C", "db/src"))).toEqual(["db"]);
  expect((await sandbox.run(["deploy", "extra"])).stderr).toContain('condition of service "extra" does not hold');
});

test("a js service is installed and built, and its dist is what the target gets", async () => {
  const manifest = { scripts: { build: "node -e \"require('fs').mkdirSync('public')\"" } };
  const files = {
    "web/package.json": JSON.stringify(manifest),
    "web/.npmrc": "offline=true\naudit=false\nupdate-notifier=false\n",
  };
  const { notesOf } = await withServices(
    { web: { host: "box", project: "web", language: "js", dist: "public" } },
    { files },
  );
  expect(await notesOf("package")).toEqual(["web T.package web public public"]);
});

test("an Azure host does not stop provision, and deploy says that it needs azd before doing anything", async () => {
  const { sandbox, notesOf } = await withServices({
    api: box,
    web: { host: "appservice", project: ".", language: "js" },
  });
  expect(await notesOf("provision")).toEqual([]);
  expect(await sandbox.run(["deploy"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/azure.yaml:\d+: Service "web" needs azd/),
  });
  expect(sandbox.read("notes.txt")).toBe("");
  expect(await notesOf("deploy", "api")).toHaveLength(3);
});

test.for([
  [{ api: { ...box, host: "bocks" } }, [], /No extension supplies the host "bocks"[\s\S]*available hosts are "box"/],
  [{ api: { ...box, language: "java" } }, [], /language "java", which only azd builds/],
  [{ a: { ...box, uses: ["b"] }, b: { ...box, uses: ["a"] } }, [], /a -> b -> a/],
  [{ api: box }, ["apy"], /Did you mean "api"/],
  [{ a: box, b: box }, ["--from-package", "x.zip"], /for one service/],
  [
    { a: { ...box, config: { hang: "deploy" } }, b: box },
    ["--timeout", "3"],
    /Service "a" failed: It took longer than 3 s/,
  ],
])("deploy refuses or fails clearly: %#", async ([services, args, message]) => {
  const { sandbox } = await withServices(services);
  expect(await sandbox.run(["deploy", ...args])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
});

test("workflows.up replaces the usual steps, inside the up hooks, and stops at a failure", async () => {
  const up = {
    steps: [{ azd: "restore api" }, { azd: { args: ["env", "get-value", "READY"] } }, { azd: "restore --all" }],
  };
  const hooks = { preup: hook("preup"), postup: hook("postup") };
  const { sandbox, notesOf } = await withServices({ api: { ...box, language: "rust" } }, { workflows: { up }, hooks });
  expect((await sandbox.run(["up", "-e", "dev"])).exitCode).toBe(1);
  expect(sandbox.read("notes.txt")).toBe("preup\napi F.restore\n");
  await sandbox.purvey("env", "set", "READY", "yes");
  expect(await notesOf("up")).toEqual(["preup", "api F.restore", "api F.restore", "postup"]);
});

test("a workflow that runs itself is refused", async () => {
  const sandbox = createSandbox({ "azure.yaml": "name: x\nworkflows:\n  up:\n    - azd: up\n" });
  expect(await sandbox.run(["up", "-e", "dev"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('The workflow step "up" runs itself'),
  });
});

test("a host whose extension is broken or not installed does not stop provision", async () => {
  const services = { api: box, web: { host: "crate", project: "." } };
  const sandbox = createSandbox({ "azure.yaml": stringify({ name: "x", infra: { provider: "demo" }, services }) });
  const capabilities = ["service-target-provider"];
  const hosting = (name) => ({ capabilities, providers: [{ name, type: "service-target" }] });
  await installExtension(sandbox, { id: "acme.box", ...hosting("box"), script: "process.exit(3)" });
  const versions = [{ version: "1.0.0", ...hosting("crate"), artifacts: {} }];
  sandbox.write({ "registry.json": JSON.stringify({ extensions: [{ id: "acme.crate", versions }] }) });
  await sandbox.purvey("extension", "source", "add", "--name", "acme", "--location", "registry.json");

  const { stderr, output } = await sandbox.purvey("provision", "-e", "dev");
  expect(stderr).toMatch(/Service "api" could not be initialized: .*exited with code 3[\s\S]*the host "crate"/);
  expect(output).not.toContain("acme.crate");
  expect(sandbox.read(".azure/dev/.env")).toContain("DEMO_DIR");
  expect((await sandbox.run(["deploy", "web"])).output).toContain("acme.crate");
});
