import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, installExtension, isRunning } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { rawExtension, sdkExtension } from "./extensions.ts";

async function projectWith(extension, provider = "raw") {
  const sandbox = createSandbox({ "azure.yaml": `name: x\ninfra:\n  provider: ${provider}\n`, "notes.txt": "" });
  await installExtension(sandbox, { id: "acme.faulty", providers: [provider], ...extension });
  return sandbox;
}

const deploying = (body) => ({
  source: sdkExtension(`.withProvisioningProvider("raw", () => ({ async deploy(call) { ${body} } }))`),
});
const patiently = { timeout: 60_000 };

test.for([
  [
    "crashes at once",
    { script: 'console.error("no licence"); process.exit(3)' },
    /exited with code 3 before it was ready.*\n +no licence/,
  ],
  ["exits quietly", { script: 'console.log("bye")' }, /exited with code 0 before it was ready.*\n +bye/],
  ["cannot start", { script: "#!/no/such/interpreter\n" }, /could not be started/],
  [
    "dies while deploying",
    deploying('console.log("last words"); process.kill(process.pid, "SIGKILL")'),
    /was ended by SIGKILL during "deploy".*\n +last words/,
  ],
  [
    "registers another name",
    { source: sdkExtension('.withProvisioningProvider("other", () => ({}))') },
    /claims the provider "raw" but does not offer it/,
  ],
  [
    "lacks the capability",
    { ...deploying(""), capabilities: ["metadata"] },
    /does not declare the capability "provisioning-provider"/,
  ],
  [
    "answers another question",
    { source: rawExtension('{ deployRequest: () => ({ messageType: { case: "stateResponse", value: {} } }) }') },
    /answered "deploy" with stateResponse/,
  ],
  ["answers with no result", { source: rawExtension("{}") }, /answered "deploy" with no result/],
  [
    "makes up an id",
    { source: rawExtension('{ deployRequest: (_, reply) => ({ ...reply(), requestId: "x" }) }') },
    /never made/,
  ],
  [
    "sends too much",
    { source: rawExtension('{ deployRequest: () => ({ error: { message: "x".repeat(5e6) } }) }') },
    /larger than/,
  ],
])("an extension that %s is named, with the cause", async ([, extension, cause]) => {
  const { exitCode, stderr } = await (await projectWith(extension)).run(["provision"], {
    variables: { AZD_EXT_TIMEOUT: "100" },
  });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('"acme.faulty"');
  expect(stderr).toMatch(cause);
});

test("an extension that dies before the layers are ordered stops the run before its first change", async () => {
  const sandbox = await projectWith({
    source: sdkExtension(
      '.withProvisioningProvider("raw", (note(process.pid), () => ({ deploy: () => void note("made") })))',
    ),
  });
  const kill = "pid=$(cat notes.txt); kill -9 $pid; while kill -0 $pid; do sleep 0.05; done";
  const initialize = `() => new Promise((done) => spawn("sh", ["-c", "${kill}"]).on("exit", done))`;
  const source = sdkExtension(
    `.withProvisioningProvider("first", () => ({ initialize: ${initialize}, deploy: () => void note("made") }))`,
  );
  await installExtension(sandbox, { id: "acme.first", providers: ["first"], source });
  const layers = [
    { name: "a", provider: "first" },
    { name: "b", provider: "raw" },
  ];
  sandbox.write({ "azure.yaml": JSON.stringify({ name: "x", infra: { layers } }) });
  const { exitCode, stderr } = await sandbox.run(["provision", "-e", "dev"], {
    variables: { AZD_PROVISION_CONCURRENCY: "1" },
  });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Extension "acme.faulty" was ended by SIGKILL');
  expect(sandbox.read("notes.txt")).not.toContain("made");
});

test("so does one that reports an error of its own and exits", async () => {
  const sandbox = await projectWith({
    source: rawExtension(`{
      async parametersRequest() {
        await createClient(ExtensionService, transport).reportError({ error: { message: "No licence." } }, options);
        process.exit(1);
      },
      deployRequest: (_, reply) => (note("made"), reply({ result: { deployment: {} } })),
    }`),
  });
  const source = sdkExtension('.withProvisioningProvider("first", () => ({ deploy: () => void note("made") }))');
  await installExtension(sandbox, { id: "acme.first", providers: ["first"], source });
  const layers = [
    { name: "a", provider: "first" },
    { name: "b", provider: "raw" },
  ];
  sandbox.write({ "azure.yaml": JSON.stringify({ name: "x", infra: { layers } }) });
  const { exitCode, stderr } = await sandbox.run(["provision", "-e", "dev"]);
  expect([exitCode, sandbox.read("notes.txt")]).toEqual([1, ""]);
  expect(stderr).toContain('exited with code 1 during "parameters": No licence.');
});

test.for([
  ["SIGKILL", 'WARNING: Extension "acme.faulty" was ended by SIGKILL.\n'],
  ["SIGINT", ""],
  ["SIGPIPE", ""],
])(
  "an extension's command that ends by %s fails, with a warning only if the user did not cause it",
  async ([signal, expected]) => {
    const sandbox = await projectWith({
      namespace: "faulty",
      capabilities: ["custom-commands"],
      script: `#!/bin/sh\nkill -s ${signal.slice(3)} $$\n`,
    });
    expect(await sandbox.run(["faulty"])).toMatchObject({ exitCode: 1, stderr: expected });
  },
);

test("an extension that never gets ready is given up and ended", async () => {
  const script = '#!/bin/sh\ntrap "" TERM\necho $$ > notes.txt\necho "still thinking"\nsleep 600\n';
  const sandbox = await projectWith({ script });
  const { exitCode, stderr } = await sandbox.run(["provision"], { variables: { AZD_EXT_TIMEOUT: "2" } });
  expect({ exitCode, stderr }).toEqual({
    exitCode: 1,
    stderr: expect.stringMatching(/"acme.faulty" was not ready after 2 s.*\n +still thinking/),
  });
  expect(isRunning(Number(sandbox.read("notes.txt")))).toBe(false);
});

test("a provider's error keeps its suggestion and links, and its text cannot drive the terminal", async () => {
  const options = '{ suggestion: "Ask for more.", links: [{ url: "https://example.com/quota", title: "Quotas" }] }';
  const sandbox = await projectWith(
    deploying(
      `call.progress("\\x1b]0;owned\\x07working"); throw new PurveyError("quota", "Over \\x1b[2Jquota.", ${options});`,
    ),
  );
  const { exitCode, output } = await sandbox.run(["provision"]);
  expect(exitCode).toBe(1);
  expect(output).toMatch(/Over quota\.[\s\S]*Ask for more\.[\s\S]*https:\/\/example.com\/quota/);
  expect(output).not.toContain("\x1b");
});

describe("no process is left", () => {
  const withChild =
    'note(process.pid); note(spawn("sleep", ["600"], { stdio: "ignore" }).pid); call.progress("working");';

  async function interrupted(body, signal) {
    const sandbox = await projectWith(deploying(body));
    const command = sandbox.start(["provision", "-e", "dev"]);
    await expect.poll(command.output, patiently).toContain("working");
    command.child.kill(signal);
    const result = await command.finished;
    const pids = sandbox.read("notes.txt").match(/^\d+$/gm).map(Number);
    await expect.poll(() => pids.filter(isRunning), patiently).toEqual([]);
    return { sandbox, ...result };
  }

  test("after Ctrl-C, which aborts the signal and keeps what the provider still finished", async () => {
    const finish =
      'await new Promise((done) => call.signal.addEventListener("abort", done)); return { outputs: { MADE: "half" } };';
    const { sandbox, exitCode } = await interrupted(withChild + finish, "SIGINT");
    expect(exitCode).toBe(130);
    expect(sandbox.read(".azure/dev/.env")).toContain('MADE="half"');
  });

  test.for([
    ["ignores it", "await forever();"],
    [
      "is frozen",
      'await new Promise((done) => setTimeout(done, 50)); process.kill(process.pid, "SIGSTOP"); await forever();',
    ],
  ])("after Ctrl-C when the provider %s", async ([, body]) => {
    expect((await interrupted(withChild + body, "SIGINT")).exitCode).toBe(130);
  });

  test("after the host is killed", async () => {
    const { sandbox } = await interrupted(
      `call.signal.addEventListener("abort", () => note("aborted")); ${withChild} await forever();`,
      "SIGKILL",
    );
    expect(sandbox.read("notes.txt")).toContain("aborted");
  });
});

test("only what the project needs is started, and only that is fatal", async () => {
  const sandbox = createSandbox({ "azure.yaml": "name: x\ninfra:\n  provider: demo\n" });
  await installExtension(sandbox, {
    id: "acme.unused",
    providers: ["unused"],
    script: 'require("fs").writeFileSync("started", "")',
  });
  await installExtension(sandbox, {
    id: "acme.watcher",
    capabilities: ["lifecycle-events"],
    script: "process.exit(1)",
  });
  expect((await sandbox.purvey("provision")).stderr.match(/"acme.watcher" exited with code 1/g)).toHaveLength(1);
  expect((await sandbox.purvey("down", "--force")).stderr).toBe("");
  expect(existsSync(join(sandbox.projectPath, "started"))).toBe(false);
});

test("an extension that claims no provider is asked when nobody else claims the name", async () => {
  const sandbox = await projectWith({
    ...deploying("return { outputs: { FOUND: true } };"),
    providers: [],
    capabilities: ["provisioning-provider"],
  });
  expect((await sandbox.purvey("provision")).stdout).toMatch(/FOUND +true/);
});
