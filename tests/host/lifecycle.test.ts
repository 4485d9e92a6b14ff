import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, installExtension } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { sdkExtension } from "./extensions.ts";

const hooks = (owner, ...names) =>
  Object.fromEntries(names.map((name) => [name, { run: `echo "${owner} hook ${name} $OUT" >> notes.txt` }]));

test("hooks and events surround each layer in azd's order, see fresh outputs, and are raised once", async () => {
  const layers = [
    { name: "one", path: ".", hooks: hooks("one", "preprovision", "postprovision") },
    { name: "two", path: ".", dependsOn: ["one"] },
  ];
  const sandbox = createSandbox({
    "azure.yaml": stringify({
      name: "x",
      infra: { provider: "p", layers },
      hooks: hooks("project", "preprovision", "postprovision", "predown", "postdown"),
    }),
  });
  const source = sdkExtension(`
    .withProvisioningProvider("p", () => ({
      deploy: ({ options }) => note("deploy " + options.name) ?? { outputs: { OUT: options.name } },
      destroy: ({ options }) => note("destroy " + options.name),
    }))
    .withValidationCheck("rule", ({ data }) => note("check " + data.env_name))
    .withProjectEventHandler("preprovision", () => note("event pre"))
    .withProjectEventHandler("postprovision", ({ environment }) => note("event post " + environment.values.OUT))`);
  const capabilities = ["provisioning-provider", "validation-provider", "lifecycle-events"];
  await installExtension(sandbox, { id: "acme.all", providers: ["p"], capabilities, source });
  await sandbox.purvey("provision", "-e", "dev");
  await sandbox.purvey("down", "--force");
  expect(sandbox.read("notes.txt").trim().split(/ ?\n/)).toEqual([
    ...["project hook preprovision", "check dev"],
    ...["one hook preprovision", "event pre", "deploy one", "event post one", "one hook postprovision one"],
    ...["event pre", "deploy two", "event post two", "project hook postprovision two"],
    ...["project hook predown two", "destroy two", "destroy one", "project hook postdown"],
  ]);
});

const demo = () => createSandbox({ "azure.yaml": "name: x\ninfra:\n  provider: demo\n" });
const isProvisioned = (sandbox) => existsSync(join(sandbox.projectPath, ".azure", "dev", "demo"));

test("every extension's handler runs even when one fails, and then nothing is deployed", async () => {
  const sandbox = demo();
  const handlers = {
    "acme.a": 'throw new PurveyError("frozen", "It is a change freeze.", { suggestion: "Wait." })',
    "acme.b": 'note("b ran")',
  };
  for (const [id, body] of Object.entries(handlers)) {
    const source = sdkExtension(`.withProjectEventHandler("preprovision", () => { ${body} })`);
    await installExtension(sandbox, { id, capabilities: ["lifecycle-events"], source });
  }
  const { exitCode, stderr } = await sandbox.run(["provision", "-e", "dev"]);
  expect({ exitCode, stderr }).toEqual({
    exitCode: 1,
    stderr: expect.stringMatching(/"acme.a" failed on preprovision: It is a change freeze[\s\S]*Wait\./),
  });
  expect([sandbox.read("notes.txt"), isProvisioned(sandbox)]).toEqual(["b ran\n", false]);
});

describe("a check", () => {
  async function checking(body) {
    const sandbox = demo();
    const source = sdkExtension(
      `.withValidationCheck("policy", () => { ${body} }).withValidationCheck("quiet", () => {})`,
    );
    await installExtension(sandbox, { id: "acme.checks", capabilities: ["validation-provider"], source });
    return sandbox;
  }

  test.for([
    [
      "warns",
      'return { severity: "warning", message: "Costly.", suggestion: "Shrink it." }',
      0,
      /Costly\. \(policy\)[\s\S]*Shrink it/,
    ],
    ["finds an error", 'return { severity: "error", message: "Forbidden." }', 1, /found 1 error[\s\S]*Forbidden/],
    [
      "breaks",
      'throw new Error("no policy file")',
      1,
      /"policy" of extension "acme.checks" could not run: .*no policy file/,
    ],
  ])("that %s", async ([, body, exitCode, message]) => {
    const sandbox = await checking(body);
    expect(await sandbox.run(["provision", "-e", "dev"])).toMatchObject({
      exitCode,
      stderr: expect.stringMatching(message),
    });
    expect(isProvisioned(sandbox)).toBe(exitCode === 0);
  });

  test("also guards a preview, and can be switched off", async () => {
    const sandbox = await checking('return { severity: "error", message: "Forbidden." }');
    expect((await sandbox.run(["provision", "--preview", "-e", "dev"])).exitCode).toBe(1);
    const file = join(sandbox.configDirectory, "config.json");
    writeFileSync(
      file,
      JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), validation: { provision: "off" } }),
    );
    await sandbox.purvey("provision");
    expect(isProvisioned(sandbox)).toBe(true);
  });
});

test.for([
  ["handler", "lifecycle-events", '.withProjectEventHandler("preprovision", () => {})'],
  ["check", "validation-provider", '.withValidationCheck("policy", () => {})'],
])("a %s whose extension has died is not passed over", async ([, capability, chain]) => {
  const preprovision = { run: "kill -9 $(cat notes.txt); while kill -0 $(cat notes.txt); do sleep 0.1; done" };
  const sandbox = createSandbox({
    "azure.yaml": stringify({ name: "x", infra: { provider: "demo" }, hooks: { preprovision } }),
  });
  const source = sdkExtension(chain).replace("await new", "note(process.pid); await new");
  await installExtension(sandbox, { id: "acme.frail", capabilities: ["lifecycle-events", capability], source });
  expect(await sandbox.run(["provision", "-e", "dev"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Extension "acme.frail" was ended by SIGKILL'),
  });
  expect(isProvisioned(sandbox)).toBe(false);
});

test("a mistyped provider is the only thing reported, although a listener was starting", async () => {
  const sandbox = createSandbox({ "azure.yaml": "name: x\ninfra:\n  provider: dmeo\n" });
  const source = sdkExtension('.withProjectEventHandler("preprovision", () => {})');
  await installExtension(sandbox, { id: "acme.a", capabilities: ["lifecycle-events"], source });
  expect((await sandbox.run(["provision", "-e", "dev"])).stderr).toMatch(/^ERROR: .*no provider "dmeo"/);
});
