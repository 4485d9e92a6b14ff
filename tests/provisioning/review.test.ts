import { join } from "node:path";
import { installExtension, openWindow, repositoryRoot } from "@purvey/test-support";
import { expect, test } from "vitest";
import { rawExtension, sdkExtension } from "../host/extensions.ts";
import { createProject } from "../providers/project.ts";

const purvey = [process.execPath, join(repositoryRoot, "dist", "purvey.cjs")];
const layers = (...list) => ({ provider: "demo", layers: list.map((layer) => ({ path: ".", ...layer })) });
const files = (name, content, more) => ({ name, config: { files: content }, ...more });

test("a preview names its environment, shows a line diff, and leaves the default alone", async () => {
  const text = (port) =>
    Array.from({ length: 60 }, (_, line) => (line === 45 ? `port = ${port}` : `key${line} = ${"v".repeat(30)}`)).join(
      "\n",
    );
  const project = createProject({ provider: "demo", config: { files: { "app.conf": text(80) } } });
  expect((await project.purvey("provision")).stdout).toContain("Environment: dev");
  project.setInfra({ provider: "demo", config: { files: { "app.conf": text(443) } } });
  expect((await project.purvey("provision", "--preview")).stdout).toMatch(
    /Environment: dev.*@ line 44.*- port = 80\n +\+ port = 443/s,
  );

  expect((await project.purvey("provision", "--preview", "-e", "dve")).stderr).toContain('Did you mean "dev"?');
  expect([project.has(".azure/dve"), (await project.values()).AZURE_ENV_NAME]).toEqual([false, "dev"]);
});

test("an author's provider plans outputs, takes targets, and holds its own steps to the plan", async () => {
  const source = `import { assertPlanned, unknown } from "@purvey/extension-host";${sdkExtension(`.withProvisioningProvider("keys", () => ({
    preview: ({ config }) => ({ changes: [], outputs: { COLOR: config.color, ID: { id: unknown }, TOKEN: secret("correct-horse") } }),
    deploy({ config, plan, targets, replace }) {
      assertPlanned(plan, process.env.SLIP ? [{ action: "delete", name: "slipped" }] : []);
      note(JSON.stringify({ targets, replace }));
      return { outputs: { COLOR: config.color, ID: { id: 1 }, TOKEN: secret("correct-horse") } };
    },
    destroy: ({ targets }) => note("down " + targets),
  }), { supports: ["plan", "target", "replace"] })`)}`;
  const infra = (color) =>
    layers(
      { name: "keys", provider: "keys", config: { color } },
      files("app", { "a.txt": "${COLOR}", "b.txt": "${ID} ${TOKEN}" }, { dependsOn: ["keys"] }),
    );
  const project = createProject(infra("red"));
  await installExtension(project, { id: "acme.keys", providers: ["keys"], source });

  const { stdout } = await project.purvey("provision", "--preview", "--save-plan", "plan.json");
  expect(stdout).toMatch(/ID: \(known after provision\).*content: "red".*More may change once "keys" has run/s);
  expect(stdout + project.read("plan.json")).not.toContain("correct-horse");
  expect(await project.run(["provision", "--plan", "plan.json"], { variables: { SLIP: "1" } })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('delete "slipped": the plan does not list it'),
  });
  await project.purvey("provision", "--plan", "plan.json");
  expect(project.read(".azure/dev/demo/app/b.txt")).toBe('{"id":1} correct-horse');

  project.setInfra(infra("blue"));
  const targeted = await project.purvey("provision", "keys", "--target", "one", "--target", "two", "--replace", "one");
  expect(targeted.stderr).toMatch(/"COLOR".* changed, and "app" may still use/);
  await project.purvey("down", "keys", "--target", "one", "--force");
  expect(project.read("notes.txt")).toBe('{}\n{"targets":["one","two"],"replace":["one"]}\ndown one\n');
  expect((await project.values()).COLOR).toBe("blue");
  expect((await project.run(["down", "app", "--target", "a.txt", "--force"])).stderr).toContain(
    "does not support --target",
  );
});

test("a provider made for azd is unreviewed without a preview, and never asks after another layer has gone", async () => {
  const project = createProject(
    layers({ name: "go", provider: "raw" }, files("app", { "a.txt": "a" }, { dependsOn: ["go"] })),
  );
  const source = rawExtension(`{
    previewRequest: () => ({ error: { message: "preview is not supported" } }),
    deployRequest: (_, reply) => reply({ result: { deployment: {} } }),
    stateRequest: (_, reply) => reply({ stateResult: { state: { resources: [{ id: "vm-1" }] } } }),
    destroyRequest: () => note("destroyed"),
  }`);
  await installExtension(project, { id: "acme.raw", providers: ["raw"], source });
  await project.purvey("provision");
  const preview = await project.run(["provision", "--preview", "--expect-no-changes", "--save-plan", "plan.json"]);
  expect(preview).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/Unreviewed.*Layer app\nMay change once "go" has run.*expected, but .* may change/s),
  });
  await project.purvey("provision", "--plan", "plan.json");

  const listed = JSON.parse((await project.purvey("down", "--preview", "-o", "json")).stdout);
  expect(listed.layers.map(({ changes }) => changes[0].Name)).toEqual(["a.txt", "vm-1"]);
  expect((await project.run(["down"])).stderr).toContain("--force");
  expect([project.has(".azure/dev/demo/app/a.txt"), project.has("notes.txt")]).toEqual([true, false]);
});

test("on a terminal, a deletion is shown and asked about, and Yes then No to down deletes nothing", async (context) => {
  const project = createProject(layers(files("one", { "a.txt": "a", "b.txt": "b" }), files("two", { "c.txt": "c" })));
  await project.purvey("provision");
  project.setInfra(layers(files("one", { "a.txt": "a" }), files("two", { "c.txt": "c" })));
  for (const [answer, exit, isKept] of [
    ["n", "exit 1", true],
    ["y", "exit 0", false],
  ]) {
    const window = openWindow(context, project, [...purvey, "provision"]);
    await window.waitFor(/Layer one will delete or replace:.*delete +b\.txt.*environment "dev"\?/s);
    window.press(answer);
    await window.waitFor(exit);
    expect(project.has(".azure/dev/demo/one/b.txt")).toBe(isKept);
  }

  const window = openWindow(context, project, [...purvey, "down"], { columns: 200 });
  await window.waitFor(/c\.txt.*a\.txt.*Delete \S+two/s);
  window.press("y");
  await window.waitFor(/Delete \S+one/);
  window.press("n");
  await window.waitFor(/Nothing was deleted.*exit 1/s);
  expect(project.has(".azure/dev/demo/two/c.txt")).toBe(true);
});

test("on a terminal, up asks too, and so does a layer that cannot be previewed, but not one that has no preview", async (context) => {
  const project = createProject(layers(files("one", { "a.txt": "a", "b.txt": "b" })));
  const source = rawExtension(`{
    previewRequest: () => ({ error: { message: process.env.PREVIEW } }),
    deployRequest: (_, reply) => (note("deployed"), reply({ result: { deployment: {} } })),
  }`);
  await installExtension(project, { id: "acme.raw", providers: ["raw"], source });
  await project.purvey("provision");
  project.setInfra(layers(files("one", { "a.txt": "a" }), { name: "go", provider: "raw", dependsOn: ["one"] }));

  project.variables.PREVIEW = "the service is down";
  const up = openWindow(context, project, [...purvey, "up"], { columns: 120 });
  await up.waitFor(/delete +b\.txt.*Make these changes/s);
  up.press("y");
  await up.waitFor(/Layer go could not be previewed.*the service is down.*Provision it all the same/s);
  up.press("n");
  await up.waitFor(/declined.*exit 1/s);
  expect([project.has(".azure/dev/demo/one/b.txt"), project.has("notes.txt")]).toEqual([false, false]);

  project.variables.PREVIEW = "preview is not supported";
  await openWindow(context, project, [...purvey, "provision"]).waitFor("exit 0");
  expect(project.read("notes.txt")).toBe("deployed\n");
});

test("a preview names the hooks that it left out and stores no location, and its plan holds both to account", async () => {
  const project = createProject({ provider: "demo" });
  const hooks = { preprovision: { shell: "sh", run: `echo NAME=hooked >>.azure/dev/.env` } };
  const infra = { provider: "demo", config: { files: { "a.txt": "${NAME:-plain} ${AZURE_LOCATION}" } } };
  project.write({ "azure.yaml": JSON.stringify({ name: "app", hooks, infra }) });
  const before = project.read(".azure/dev/.env");
  const { stdout } = await project.purvey("provision", "--preview", "-l", "north", "--save-plan", "plan.json");
  expect(stdout).toMatch(/"plain north".*The preprovision hooks were not run/s);
  expect(project.read(".azure/dev/.env")).toBe(before);
  expect((await project.run(["provision", "--plan", "plan.json"])).stderr).toContain(
    'would be "hooked north", and the plan has "plain north"',
  );
});

test.for([
  [["--save-plan", "plan.json"], "Add --preview"],
  [["--expect-no-changes"], "Add --preview"],
  [["--preview", "--plan", "plan.json"], "cannot go with --preview"],
  [["--plan", ""], "is empty"],
])("provision %j is refused", async ([flags, message]) => {
  const project = createProject({ provider: "demo" });
  expect(await project.run(["provision", ...flags])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
  expect(project.has(".azure/dev/demo")).toBe(false);
});
