import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import {
  createSandbox,
  installExtension,
  repositoryRoot,
  requireAzd,
  requireProgram,
  useAzurite,
} from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { cliOf } from "../compatibility/product.ts";
import { releases, requireRelease } from "../compatibility/releases.ts";
import { runSabotaged } from "../faults/kills/sabotage.ts";
import { sdkExtension } from "../host/extensions.ts";
import { until } from "../providers/project.ts";
import { backUp, copy, createEstate, offered } from "./estate.ts";

const azurite = useAzurite();
const [db, data] = ["db", "data"].map((name) => ({ name, role: "DB", size: 1 }));
const down = ["down", "--force"];

describe.for(["scripts", "dynamic", "opentofu"])("what the release provisioned with %s", (provider) => {
  test("is known on first use, and the release's later turns raise no alarm", { timeout: 600_000 }, async (context) => {
    const estate = await createEstate(context, provider);
    const { purvey } = estate.sandbox;
    const release = cliOf(await requireRelease(context, releases[0]), estate.sandbox);
    await release.purvey("provision");
    copy(estate.path(".azure/prod"), estate.path(".azure/test"));
    await purvey(...offered(await estate.expectRefusal([...down, "-e", "test"], "is a copy"), "forget"));
    estate.declare({ ...data, role: "WEB" });
    await estate.expectRefusal(down, "no longer has");

    estate.declare(db);
    await purvey("provision");
    await release.purvey(...down);
    await release.purvey("provision");
    await purvey("provision");
    expect(estate.texts()).toEqual(["DB 1"]);
    await release.purvey(...down);
    estate.declare(data);
    expect((await purvey("provision")).stderr).not.toMatch(/warning/i);
    await purvey(...down);
    expect(estate.texts()).toEqual([]);
  });
});

test("azd's turns raise no alarm, and what it provisions is guarded", async (context) => {
  const estate = await createEstate(context, "filed");
  const azd = await requireAzd(context, estate.sandbox);
  await estate.sandbox.purvey("provision");
  await azd(...down);
  await azd("provision");
  await estate.sandbox.purvey("provision");
  await azd(...down);
  estate.declare(data);
  await azd("provision");
  estate.declare(db);
  await estate.expectRefusal(["provision"], "purvey layer move data db");
});

test("dynamic state move takes the record and the outputs along, and layer forget sets the state aside", async (context) => {
  const estate = await createEstate(context, "dynamic");
  const { purvey, read } = estate.sandbox;
  await purvey("provision");
  estate.declare(data);
  await purvey("dynamic", "state", "move", "db", "data");
  await purvey("provision");
  expect(JSON.parse((await purvey("layer", "list", "-o", "json")).stdout)).toEqual({
    layers: [{ name: "data", provider: "dynamic", status: "live", inProject: true, resources: 1, outputs: ["DB_1"] }],
  });

  estate.declare({ ...db, provider: "scripts" });
  await estate.expectRefusal(["layer", "move", "data", "db"], "cannot read the state");
  await purvey("layer", "forget", "data", "--force");
  await purvey(...down);
  expect([estate.texts(), read(".azure/prod/.env")]).toEqual([["DB 1"], expect.not.stringContaining("DB_1")]);
});

test.for(["dynamic", "opentofu"])("the loss of a state of %s can be accepted", async (provider, context) => {
  const estate = await createEstate(context, provider);
  await estate.sandbox.purvey("provision");
  for (const file of estate.stateFiles(estate.path(".azure/prod"))) rmSync(file);
  await estate.sandbox.purvey(...offered(await estate.expectRefusal(down, "is missing"), "accept"));
  await estate.sandbox.purvey("provision");
  expect(estate.texts()).toEqual(["DB 1", "DB 1"]);
});

test("a removed layer of dynamic only draws a warning from a provision, and is forgotten whole", async (context) => {
  const estate = await createEstate(context, "dynamic");
  const { purvey } = estate.sandbox;
  const web = { name: "web", role: "WEB", size: 1 };
  estate.declare(db, web);
  await purvey("provision");
  estate.declare({ ...web, size: 2 });
  expect((await purvey("provision")).stderr.match(/no longer has/g)).toHaveLength(1);
  await estate.expectRefusal(down, "no longer has");
  await purvey("layer", "forget", "db", "--force");
  expect(readdirSync(estate.path(".azure/prod")).filter((name) => name.startsWith("dynamic.db."))).toEqual([]);
  await purvey(...down);
  expect(estate.texts()).toEqual(["DB 1"]);
});

test("a destroy script can ask for what a destroyed layer gave, also in a down that is run again", async () => {
  const layer = (name, more) => ({
    name,
    path: name,
    provider: "scripts",
    config: { provision: [{ run: `${name}-up.sh` }], destroy: [{ run: `${name}-down.sh` }] },
    ...more,
  });
  const { purvey, run, read, write, variables } = createSandbox({
    "azure.yaml": JSON.stringify({ name: "shop", infra: { layers: [layer("a"), layer("b", { dependsOn: ["a"] })] } }),
    "a-up.sh": "true",
    "b-up.sh": `echo '{"URL":{"value":"b.test"},"TOKEN":{"value":"swordfish","secret":true}}' > outputs.json`,
    "a-down.sh": 'echo "a $("$NODE" "$CLI" env get-value URL) $TOKEN" >> seen.txt; test -f ready',
    "b-down.sh": 'echo "b $URL" >> seen.txt',
  });
  Object.assign(variables, { NODE: process.execPath, CLI: `${repositoryRoot}/dist/purvey.cjs` });
  await purvey("env", "new", "dev");
  await purvey("provision");
  expect(await run(down)).toMatchObject({ exitCode: 1 });
  write({ ready: "" });
  await purvey(...down);
  expect(read("seen.txt")).toBe("b b.test\na b.test swordfish\na b.test swordfish\n");
  expect(read(".azure/dev/.env") + read(".azure/dev/config.json")).not.toMatch(/URL|TOKEN/);
});

test("a copy from before the release shared and emptied a dynamic state is not merged", {
  timeout: 600_000,
}, async (context) => {
  const estate = await createEstate(context, "dynamic", azurite);
  const { sandbox } = estate;
  const release = cliOf(await requireRelease(context, releases[0]), sandbox);
  const shared = sandbox.read("azure.yaml");
  sandbox.write({ "azure.yaml": JSON.stringify({ ...JSON.parse(shared), state: undefined }) });
  await release.purvey("provision");
  const restore = backUp([estate.path(".azure/prod")]);
  sandbox.write({ "azure.yaml": shared });
  await release.purvey(...down);
  restore();
  await estate.expectRefusal(["provision"], "may be a copy from before");
  rmSync(estate.path(".azure/prod"), { recursive: true });
  await sandbox.purvey("provision");
  expect(estate.texts()).toEqual(["DB 1"]);
});

test("layer move takes a local state of opentofu to the layer's new path", async (context) => {
  const estate = await createEstate(context, "opentofu");
  await estate.sandbox.purvey("provision");
  estate.declare({ ...data, path: "moved" });
  await estate.sandbox.purvey(...offered(await estate.expectRefusal(["provision"], "no longer has"), "move"));
  await estate.sandbox.purvey(...down);
  expect(estate.texts()).toEqual([]);
});

test("under azd too, a copy is refused whose original was renamed after its first provision", async (context) => {
  const estate = await createEstate(context, "dynamic");
  const azd = await requireAzd(context, estate.sandbox);
  await estate.sandbox.purvey("extension", "install", "purvey.dynamic");
  await estate.sandbox.purvey("provision", "-e", "first");
  renameSync(estate.path(".azure/first"), estate.path(".azure/prod"));
  await estate.sandbox.purvey("provision");
  copy(estate.path(".azure/prod"), estate.path(".azure/test"));
  await estate.sandbox.purvey("provision");
  estate.sandbox.variables.AZURE_ENV_NAME = "test";
  await estate.sandbox.purvey("env", "select", "test");
  expect((await azd.run(down)).output).toContain("is a copy");
  expect(estate.texts()).toEqual(["DB 1"]);
});

/** Its deploy gives back REGION, keeps a count in its store, and waits while there is a file "hold". */
async function createWaiter(more = "", variables = {}) {
  const sandbox = createSandbox({ "azure.yaml": `name: p${crypto.randomUUID()}\ninfra:\n  provider: waiter\n${more}` });
  Object.assign(sandbox.variables, { AZURE_ENV_NAME: "dev" }, variables);
  const source = `import { existsSync } from "node:fs";${sdkExtension(`.withProvisioningProvider("waiter", () => ({
    async deploy({ environment, store }) {
      note("deploy " + (store.get("count") ?? 0));
      await store.set("count", 1);
      while (existsSync("hold")) await new Promise((resolve) => setTimeout(resolve, 50));
      const { REGION = "none" } = environment.values;
      return { outputs: { REGION, URL: "a.test", TOKEN: secret("swordfish") }, counts: { created: 1 } };
    },
    destroy() {},
  }))`)}`;
  await installExtension(sandbox, { id: "acme.waiter", providers: ["waiter"], source });
  const hold = async () => {
    sandbox.write({ hold: "" });
    const started = sandbox.start(["provision"]);
    await until(() => existsSync(`${sandbox.projectPath}/notes.txt`));
    return { ...started, release: () => rmSync(`${sandbox.projectPath}/hold`) };
  };
  const history = async (options?) => JSON.parse((await sandbox.run(["history", "-o", "json"], options)).stdout).runs;
  return { ...sandbox, hold, history };
}

test("layer move carries the store and the sealed outputs, and a down leaves what the user set", async () => {
  const { purvey, write, read } = await createWaiter();
  await purvey("env", "set", "REGION", "north");
  await purvey("provision");
  write({
    "azure.yaml": read("azure.yaml").replace(
      "provider: waiter",
      "layers: [{ name: app, path: infra, provider: waiter }]",
    ),
  });
  await purvey("env", "config", "set", "purvey.providers.waiter.store.id", "12345678901234567891");
  await purvey("layer", "move", "", "app");
  expect(read(".azure/dev/config.json")).toContain('"id": 12345678901234567891');
  expect(Object.values(JSON.parse(read(".azure/dev/config.json")).purvey.sealed.outputs)).toEqual([
    { layer: "app", keys: { TOKEN: { sealed: expect.any(String) } } },
  ]);
  await purvey("provision");
  await purvey(...down);
  expect(read("notes.txt")).toBe("deploy 0\ndeploy 1\n");
  expect(JSON.parse((await purvey("env", "get-values", "-o", "json")).stdout)).toEqual({
    AZURE_ENV_NAME: "dev",
    REGION: "north",
  });
});

test("a killed run keeps nobody out, and is in the history with its commit", async (context) => {
  requireProgram(context, "git");
  const { purvey, run, hold, history, projectPath, variables } = await createWaiter();
  const git = (...args) =>
    String(
      execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@a.test", ...args], {
        cwd: projectPath,
        env: variables,
      }),
    );
  git("init", "--quiet");
  git("commit", "--quiet", "--allow-empty", "-m", "Start");
  const { child, finished, release } = await hold();
  expect(await run(["provision"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`process ${child.pid}`),
  });
  child.kill("SIGKILL");
  await finished;
  release();
  await purvey("provision");
  const commit = git("rev-parse", "HEAD").trim();
  expect(await history()).toMatchObject([
    { command: "provision", commit, result: "succeeded", layers: [{ provider: "waiter", counts: { created: 1 } }] },
    { command: "provision", commit, result: "killed", layers: [{ result: "killed" }] },
  ]);
  expect((await purvey("history")).stdout).toMatch(/provision +succeeded +waiter: succeeded, 1 created/);
});

test("a down killed after its state went, then a provision killed after it made one, raise no alarm", async (context) => {
  const estate = await createEstate(context, "filed");
  const { sandbox } = estate;
  const killAfter = async (args, among) =>
    expect(
      (await runSabotaged(sandbox, args, { moment: 1, among, victims: ["host", "extension"] })).killed,
    ).toBeDefined();
  await sandbox.purvey("provision");
  await killAfter(down, "^after .*filed-DB");
  expect(estate.texts()).toEqual([]);
  await killAfter(["provision"], "^after renameSync.*[.]env[)]");
  expect(estate.texts()).toEqual(["DB 1"]);
  await sandbox.purvey(...down);
  expect(estate.texts()).toEqual([]);
});

test("a second checkout waits its turn, and shares the history", async () => {
  const remote = `state: { remote: { backend: AzureBlobStorage, config: { accountName: ${azurite.accountName} } } }`;
  const ann = await createWaiter(remote, {
    PURVEY_STATE_CONNECTION_STRING: azurite.connectionString,
    PURVEY_PASSPHRASE: "ours",
  });
  const bob = { cwd: createSandbox({ "azure.yaml": ann.read("azure.yaml") }).projectPath };
  const { child, finished, release } = await ann.hold();
  expect(await ann.run(["provision"], bob)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(`layer.lock is held by .*process ${child.pid}`),
  });
  release();
  await finished;
  expect(await ann.run(down, bob)).toMatchObject({ exitCode: 0 });
  expect(await ann.history()).toMatchObject([{ command: "down", result: "succeeded" }, { command: "provision" }]);
});

test.for([
  ["a hook", "hooks:\n  postprovision: { shell: sh, run: purvey env refresh }", "provision"],
  ["a workflow's steps", "workflows:\n  up:\n    - azd: provision\n    - azd: env refresh", "up"],
])("%s may call purvey inside a run", async ([, more, command]) => {
  const { purvey, history } = await createWaiter(more);
  await purvey(command);
  expect(await history()).toMatchObject([
    { command: "env refresh", result: "succeeded" },
    { command: "provision", result: "succeeded" },
  ]);
});
