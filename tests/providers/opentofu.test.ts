import { readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openWindow, repositoryRoot, requireProgram, temporaryDirectory } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { addresses, httpBackend, putOnPath, stateFile, tools } from "./opentofu-support.ts";
import { azdWith, copyExample, createProject, createToolProject, isRunning, until } from "./project.ts";

const simple = {
  "infra/main.tf": `
    variable "name" { type = string }
    resource "terraform_data" "site" { triggers_replace = var.name }
    output "SITE_ID" { value = terraform_data.site.id }`,
  "infra/main.tfvars.json": '{ "name": "${AZURE_ENV_NAME}" }',
};

// The second resource stays in the making until the file "go" exists.
const slow = {
  "infra/main.tf": `
    resource "terraform_data" "quick" {}
    resource "terraform_data" "slow" {
      input = terraform_data.quick.id
      provisioner "local-exec" {
        command = "echo $$ $PPID >../pids.tmp; mv ../pids.tmp ../pids; until [ -e ../go ]; do sleep 0.1; done"
      }
    }`,
};
const survivors = (project) => project.read("pids").trim().split(" ").filter(isRunning);

// terraform_data's output repeats its input without the mark of a sensitive value.
const sensitive = {
  "infra/main.tf": `
    variable "password" { sensitive = true }
    variable "exit_code" { default = 0 }
    resource "terraform_data" "holder" { input = { login = "admin", password = var.password } }
    resource "terraform_data" "teller" {
      triggers_replace = [var.password, var.exit_code]
      provisioner "local-exec" { command = "echo told \${terraform_data.holder.output.password}; exit \${var.exit_code}" }
    }
    output "UNMARKED" { value = terraform_data.holder.output }
    output "PASSWORD" {
      value     = var.password
      sensitive = true
    }`,
  "infra/main.tfvars.json": '{ "password": "${SOURCE}", "exit_code": ${CODE:-0} }',
};

describe.for(tools)("$provider", ({ provider, program, other }) => {
  const create = (context, files, config) => createToolProject(context, program, { provider, config }, files);

  test("previews, provisions, changes, refreshes and destroys", async (context) => {
    const project = await create(context, {
      "infra/main.tf": `
        variable "name" { type = string }
        variable "size" { type = number }
        resource "terraform_data" "site" { triggers_replace = var.name }
        resource "terraform_data" "disk" { input = { size = var.size, zone = "a" } }
        output "name" { value = var.name }
        output "SIZE" { value = var.size }
        output "HUGE" { value = 12345678901234567891 }
        output "FINE" { value = 0.12345678901234567890123 }
        output "ON" { value = true }
        output "SHAPE" { value = { ids = [12345678901234567891], on = false } }
        output "NOTHING" { value = null }`,
      "infra/main.tfvars.json": '{ "name": "${NAME}", "size": ${SIZE_WANTED=1000000} }',
    });
    const name = 'a "quoted" \\ ${name}';
    await project.purvey("env", "set", "NAME", name);
    const first = await project.purvey("provision", "--preview");
    expect(first.stdout).toMatch(/create +terraform_data\.disk.*input\.size: 1000000/s);
    expect(readdirSync(project.path(".azure/dev/infra")).filter((file) => file !== ".terraform")).toEqual([]);

    const made = await project.purvey("provision");
    expect(made.stdout).toContain("terraform_data.site: Creation complete");
    expect(made.stderr).toBe("");
    const outputs = {
      name,
      SIZE: "1000000",
      HUGE: "12345678901234567891",
      FINE: "0.12345678901234567890123",
      ON: "true",
    };
    const all = { AZURE_ENV_NAME: "dev", NAME: name, ...outputs, SHAPE: '{"ids":[12345678901234567891],"on":false}' };
    expect(await project.values()).toEqual(all);
    expect(readdirSync(project.path("infra")).sort()).toEqual(["main.tf", "main.tfvars.json"]);
    await project.purvey("env", "set", "TF_VAR_size", "3");
    const again = await project.purvey("provision");
    expect(again.stdout).toContain("Skipped");
    expect(again.stdout).not.toContain("Apply complete");
    expect(again.stderr).toMatch(/TF_VAR_size is set.*size: \$\{TF_VAR_size\} under config\.variables/s);
    await project.purvey("env", "unset", "TF_VAR_size");

    project.setInfra({ provider, config: { variables: { name: "${AZURE_ENV_NAME}", size: 2 } } });
    const { stdout } = await project.purvey("provision", "--preview");
    expect(stdout).toMatch(/modify +terraform_data\.disk.*input\.size: 1000000 -> 2\n/s);
    expect(stdout).toMatch(/replace +terraform_data\.site.*triggers_replace: .* -> "dev" \(forces replacement\)/s);
    expect(stdout).not.toContain("input.zone");
    expect(stdout).toMatch(/^Resources: (1 to update, 1 to replace|1 to replace, 1 to update)\.$/m);
    expect(statSync(project.path(".azure/dev/infra")).mode & 0o777).toBe(0o700);

    await project.purvey("env", "unset", "ON");
    const refreshed = JSON.parse((await project.purvey("env", "refresh", "-o", "json")).stdout);
    expect(refreshed.outputs).toMatchObject({ ON: { type: "boolean" }, SIZE: { type: "number" } });
    expect(refreshed.resources).toEqual([{ id: "terraform_data.disk" }, { id: "terraform_data.site" }]);
    expect(await project.values()).toEqual(all);

    expect(await project.run(["down"])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--force") });
    expect(addresses(project)).toHaveLength(2);
    expect((await project.run(["env", "remove", "dev"])).stderr).toContain(`2 resources of provider "${provider}"`);
    // The variables of the last provision count, not these.
    project.setInfra({ provider, config: { variables: { name: "${GONE}" } } });
    await project.purvey("down", "--force");
    expect(addresses(project)).toEqual([]);
    expect(await project.values()).toEqual({ AZURE_ENV_NAME: "dev", NAME: name });
    expect(readdirSync(project.path(".azure/dev")).join()).not.toContain(".live.json");
    expect((await project.purvey("down")).stdout).toContain("Nothing to delete");
  });

  test("stores sensitive values and never shows them", async (context) => {
    const project = await create(context, sensitive);
    const run = async (variables, ...args) => {
      const result = await project.run([...args, "--debug"], { variables });
      expect(result.output).not.toContain("hunter");
      return result;
    };
    expect((await run({ SOURCE: "hunter-1" }, "provision", "--preview")).stdout).toContain(
      "input.password: (sensitive)",
    );
    expect((await run({ SOURCE: "hunter-1" }, "provision")).stdout).toContain("told ***");
    expect(await project.values()).toMatchObject({
      PASSWORD: "hunter-1",
      UNMARKED: expect.stringContaining("hunter-1"),
    });
    expect((await run({}, "env", "refresh")).exitCode).toBe(0);
    expect((await run({ SOURCE: "hunter-2" }, "provision", "--preview", "-o", "json")).stdout).toContain("(sensitive)");
    expect((await run({ SOURCE: "hunter-2", CODE: "7" }, "provision")).stderr).toMatch(
      /infra\/main\.tf:\d+.*told \*\*\*/s,
    );
    expect((await run({ SOURCE: "hunter-3", CODE: "hunter-3" }, "provision")).stderr).toContain("main.tfvars.json");
    expect((await run({}, "down", "--force")).exitCode).toBe(0);
  });

  test("with sealOutputs, takes sensitive outputs out of .env with nothing else changed", async (context) => {
    const project = await create(context, sensitive);
    project.variables.SOURCE = "hunter-1";
    expect((await project.purvey("provision")).stdout).toMatch(/PASSWORD .*in clear in \.env/);
    expect(project.has(".azure/dev/infra/main.tfplan")).toBe(true);
    const { infra, ...rest } = parse(project.read("azure.yaml"));
    project.write({ "azure.yaml": JSON.stringify({ ...rest, infra: { ...infra, config: { sealOutputs: true } } }) });
    await project.purvey("provision");
    expect(project.read(".azure/dev/.env") + project.read(".azure/dev/config.json")).not.toContain("hunter");
    expect(project.has(".azure/dev/infra/main.tfplan")).toBe(false);
    expect((await project.purvey("env", "get-value", "PASSWORD", "--show-secrets")).stdout).toBe("hunter-1\n");
    await project.purvey("down", "--force");
    expect((await project.run(["env", "get-value", "PASSWORD", "--show-secrets"])).exitCode).toBe(1);
  });

  test("holds the state's lock, and on Ctrl-C saves the state and releases it", async (context) => {
    const project = await create(context, slow);
    const first = project.start(["provision"]);
    await until(() => project.has("pids"));
    const second = await project.run(["provision", "--preview"]);
    expect(second).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/state lock.*Who:.*lockTimeout/s) });

    first.child.kill("SIGINT");
    expect((await first.finished).exitCode).toBe(130);
    expect(addresses(project)).toContain("terraform_data.quick");
    expect(readdirSync(project.path(".azure/dev/infra")).join()).not.toMatch(/lock|\.run-/);
    await until(() => survivors(project).length === 0);
    expect((await project.run(["env", "remove", "dev"])).stderr).toContain("still records");

    project.write({ go: "" });
    expect((await project.purvey("provision")).stdout).not.toContain("terraform_data.quick: Creating");
  });

  test("keeps state in a backend, locked and set up from provider.conf.json", async (context) => {
    const backend = await httpBackend();
    const project = await create(context, {
      ...simple,
      "infra/backend.tf": 'terraform {\n  backend "http" {}\n}',
      "infra/provider.conf.json": JSON.stringify({
        address: "${URL}",
        lock_address: "${URL}",
        unlock_address: "${URL}",
      }),
    });
    await project.purvey("env", "set", "URL", backend.url);
    await project.purvey("provision");
    expect(JSON.parse(backend.state).resources).toHaveLength(1);
    expect(backend.methods.join(" ")).toMatch(/ LOCK [A-Z ]*POST [A-Z ]*UNLOCK/);
    expect(project.has(stateFile)).toBe(false);
    expect(project.has(".azure/dev/infra/dev.conf.json")).toBe(true);

    // A fresh checkout has no work folder.
    const { SITE_ID } = await project.values();
    rmSync(project.path(".azure/dev"), { recursive: true });
    project.write({ ".azure/dev/.env": `URL="${backend.url}"\n` });
    await project.purvey("env", "refresh");
    expect(await project.values()).toMatchObject({ SITE_ID });
    await project.purvey("down", "--force");
    expect(JSON.parse(backend.state).resources).toEqual([]);
  });

  test(`says how to get ${program}, and does not run ${other} instead`, async (context) => {
    const folder = temporaryDirectory();
    symlinkSync(requireProgram(context, other), join(folder, other));
    const { exitCode, stderr } = await createProject({ provider }, simple).run(["provision"], {
      variables: { PATH: folder },
    });
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(new RegExp(`needs "${program}", which is not on PATH.*Install .*https://`, "s"));
  });
});

const create = (context, files, infra) => createToolProject(context, "tofu", { provider: "opentofu", ...infra }, files);

test("Ctrl-C sends one interrupt, and waits longer for the tool than for other providers", async (context) => {
  // This tofu takes its time to leave an apply.
  const tofu = `#!/bin/bash
    [ "$1" = apply ] || exec "${requireProgram(context, "tofu")}" "$@"
    trap 'echo INT >>../signals' INT; trap 'echo TERM >>../signals' TERM
    touch ../applying; until [ -e ../go ]; do sleep 0.1; done; touch ../saved`;
  const project = await create(context, simple);
  putOnPath(project, "tofu", tofu);
  const run = project.start(["provision"]);
  await until(() => project.has("applying"));
  run.child.kill("SIGINT");
  await until(() => run.output().includes("to stop safely"));
  project.write({ go: "" });
  expect((await run.finished).exitCode).toBe(130);
  expect(project.has("saved")).toBe(true);
  expect(project.read("signals")).toBe("INT\n");
});

test("Ctrl-C on a terminal leaves a tool that the user runs all the time it needs", async (context) => {
  const tofu = `#!/bin/bash
    [ "$1" = apply ] || exec "${requireProgram(context, "tofu")}" "$@"
    trap 'echo INT >>../signals' INT; trap 'echo TERM >>../signals' TERM
    echo applying; until [ -e ../signals ]; do sleep 0.1; done; sleep 7; echo saved`;
  const project = await create(context, simple);
  putOnPath(project, "tofu", tofu);
  const command = [process.execPath, `${repositoryRoot}/dist/purvey.cjs`, "opentofu", "run", "--", "apply"];
  const window = await openWindow(context, project, command);
  await window.waitFor("applying");
  await window.press("C-c");
  await window.waitFor("saved");
  expect(project.read("signals")).toBe("INT\n");
});

test.for(["SIGINT", "SIGTERM"])(
  "without a terminal, %s gives a tool that the user runs one interrupt and all the time it needs",
  async (signal, context) => {
    const tofu = `#!/bin/bash
    [ "$1" = apply ] || exec "${requireProgram(context, "tofu")}" "$@"
    trap 'echo INT >>../signals' INT; trap 'echo TERM >>../signals' TERM
    ps -o pgid= -p $$ -p $PPID >../groups; touch ../applying
    until [ -e ../signals ]; do sleep 0.1; done; sleep 6 && touch ../saved`;
    const project = await create(context, simple);
    putOnPath(project, "tofu", tofu);
    const run = project.start(["opentofu", "run", "--", "apply"]);
    await until(() => project.has("applying"));
    run.child.kill(signal);
    expect((await run.finished).exitCode).not.toBe(0);
    expect([project.has("saved"), project.read("signals")]).toEqual([true, "INT\n"]);
    // A signal to purvey's whole group would otherwise reach it twice.
    expect(new Set(project.read("groups").match(/\d+/g)).size).toBe(2);
  },
);

test("a killed purvey leaves the tool to save its state, and no process behind", async (context) => {
  const project = await create(context, slow);
  const run = project.start(["provision"]);
  await until(() => project.has("pids"));
  run.child.kill("SIGKILL");
  await until(() => survivors(project).length === 0);
  expect(addresses(project)).toContain("terraform_data.quick");
  expect((await project.run(["env", "remove", "dev"])).stderr).toContain("still records");
});

test("a second Ctrl-C kills a tool that will not leave", async (context) => {
  const project = await create(context, simple);
  putOnPath(project, "tofu", "#!/bin/sh\ntrap '' INT; echo $$ >../pids.tmp; mv ../pids.tmp ../pids; exec sleep 600");
  const run = project.start(["provision"]);
  await until(() => project.has("pids"));
  await until(() => !run.child.kill("SIGINT"));
  await until(() => survivors(project).length === 0);
  expect((await run.finished).exitCode).toBe(130);
});

test("a timeout interrupts the tool, which saves its state", async (context) => {
  const project = await create(context, slow, { config: { timeout: 8 } });
  const { exitCode, stderr } = await project.run(["provision"]);
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/"tofu apply" did not finish within 8 s.*config\.timeout/s);
  expect(addresses(project)).toContain("terraform_data.quick");
  await until(() => survivors(project).length === 0);
});

test("with lockTimeout a run waits for the one before it", async (context) => {
  const project = await create(context, slow, { config: { lockTimeout: 100 } });
  const first = project.start(["provision"]);
  await until(() => project.has("pids"));
  const second = project.start(["provision", "--preview"]);
  await until(() => second.output().includes("Acquiring state lock"));
  project.write({ go: "" });
  expect((await first.finished).exitCode).toBe(0);
  expect(await second.finished).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("No changes") });
});

test("down says on a terminal how much it would destroy, and a no keeps it", async (context) => {
  const project = await create(context, simple);
  await project.purvey("provision");
  const window = await openWindow(context, project, [process.execPath, `${repositoryRoot}/dist/purvey.cjs`, "down"]);
  await window.waitFor("Destroy the 1 resource of infra");
  await window.press("n");
  await window.waitFor("Nothing was deleted");
  expect(addresses(project)).toHaveLength(1);
});

test("the tool gets the subscription if there is one, and nothing else of .env", async (context) => {
  const project = await create(context, {
    "infra/main.tf": `resource "terraform_data" "a" {
      triggers_replace = timestamp()
      provisioner "local-exec" { command = "echo $\${ARM_SUBSCRIPTION_ID-none} $\${OTHER-none} $\${AZD_ACCESS_TOKEN-none} >>../seen" }
    }`,
  });
  await project.purvey("provision");
  await project.purvey("env", "set", "AZURE_SUBSCRIPTION_ID=sub-1", "OTHER=x");
  await project.run(["provision"], { variables: { ARM_SUBSCRIPTION_ID: "of-the-shell" } });
  expect(project.read("seen")).toBe("none none none\nsub-1 none none\n");
});

test("layers are ordered by what their templates read, and each has its own state", async (context) => {
  const layers = ["app", "db"].map((name) => ({ name, path: `infra/${name}` }));
  const project = await create(
    context,
    {
      "infra/app/main.tf": `variable "port" { type = number }\nvariable "note" {}\nresource "terraform_data" "app" {}
        output "URL" { value = "db:\${var.port}\${var.note}" }`,
      "infra/app/main.tfvars.json": '{ "port": "${DB_PORT}", "note": "${NOTE}" }',
      "infra/db/main.tf": 'resource "terraform_data" "db" {}\noutput "DB_PORT" { value = 5432 }',
    },
    { layers },
  );
  const preview = await project.purvey("provision", "--preview");
  expect(preview.stdout).toMatch(/create +terraform_data\.db.*create +terraform_data\.app.*URL: "db:5432"/s);
  const { output } = await project.purvey("provision");
  expect(output).toContain('Layer "app" comes after "db", which gives DB_PORT');
  expect(output).toContain("NOTE is not set, so it is empty");
  expect(await project.values()).toMatchObject({ URL: "db:5432" });
  await project.purvey("down", "app", "--force");
  expect(addresses(project, ".azure/dev/infra/app/terraform.tfstate")).toEqual([]);
  expect(addresses(project, ".azure/dev/infra/db/terraform.tfstate")).toEqual(["terraform_data.db"]);
});

test("the example's outputs feed its dynamic layer", async (context) => {
  const project = await create(context);
  copyExample("opentofu", project);
  expect((await project.purvey("provision", "--preview")).stdout).toMatch(
    /terraform_data\.network.*create +inventory/s,
  );
  expect((await project.purvey("provision")).output).not.toContain("only-an-example");
  expect(project.read(".azure/dev/inventory.txt")).toBe('net-dev {"data":"10.0.1.0/24","web":"10.0.0.0/24"}\n');
  await project.purvey("down", "--force");
  expect(project.has(".azure/dev/inventory.txt")).toBe(false);
  expect(await project.values()).toEqual({ AZURE_ENV_NAME: "dev" });
});

test("a renamed layer keeps its resources, and a moved one is stopped until its state moves too", async (context) => {
  const project = await create(context, simple);
  await project.purvey("provision");
  project.setInfra({ layers: [{ name: "renamed", provider: "opentofu", path: "./infra/" }] });
  expect((await project.purvey("provision")).stdout).toContain("Skipped");

  renameSync(project.path("infra"), project.path("moved"));
  project.setInfra({ provider: "opentofu", path: "moved" });
  const { exitCode, stderr } = await project.run(["provision"]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('purvey layer move renamed ""');
  await project.purvey("layer", "move", "renamed", "");
  expect((await project.purvey("provision")).stdout).toContain("Skipped");

  project.setInfra({ provider: "demo", path: "moved" });
  expect((await project.run(["provision"])).stderr).toContain('made for a layer with the path "moved"');
});

test("adding a backend does not abandon the local state", async (context) => {
  const project = await create(context, simple);
  await project.purvey("provision");
  const backend = await httpBackend();
  project.write({ "infra/backend.tf": `terraform {\n  backend "http" { address = "${backend.url}" }\n}` });
  const { exitCode, stderr } = await project.run(["provision"]);
  expect(exitCode).toBe(1);

  await project.purvey(.../Run "purvey (.*?)"/.exec(stderr)[1].split(" "));
  rmSync(project.path(stateFile));
  await project.purvey(.../then run "purvey (.*?)"/.exec(stderr)[1].split(" "));
  expect((await project.purvey("provision")).stdout).toContain("Skipped");
});

const builtIn = 'provider["terraform.io/builtin/terraform"]';
const stray = {
  mode: "managed",
  type: "terraform_data",
  name: "a",
  provider: builtIn,
  instances: [{ attributes: { id: "1" } }],
};
const strayState = JSON.stringify({ version: 4, resources: [stray] });
const sharing = { layers: ["a", "b"].map((name) => ({ name, path: "infra" })) };

test.for([
  ["an unknown key", { config: { size: 1 } }, {}, /infra\.config: cannot have "size".*under "variables"/s],
  ["an unset variable", { config: { variables: { name: "${UNSET}" } } }, {}, /config\.variables\.name.*env set UNSET/s],
  ["no module", { path: "elsewhere" }, {}, /no OpenTofu module in .*elsewhere.*"path"/s],
  ["a path outside", { path: "../infra" }, {}, /"\.\.\/infra".*inside the project.*Set "path"/s],
  ["two layers on a path", sharing, {}, /"a" and "b" have the path "infra".*its own "path"/s],
  ["a syntax error", {}, { "infra/main.tf": "\nresource {" }, /"tofu init" exited.*main\.tf line 2/s],
  ["a missing value", {}, { "infra/main.tfvars.json": "{}" }, /infra\/main\.tf:2: No value.*config\.variables/s],
  ["no principal", {}, { "infra/main.tfvars.json": '{"name":"${AZURE_PRINCIPAL_ID}"}' }, /env set AZURE_PRINCIPAL_ID/],
  ["state beside the module", {}, { "infra/terraform.tfstate": strayState }, /records 1 resource.*Move the file/s],
])("%s is refused with the fix", async ([, infra, files, message], context) => {
  const project = await create(context, { ...simple, ...files }, infra);
  expect(await project.run(["provision"])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
  expect(project.has(stateFile)).toBe(false);
});

describe("under azd", () => {
  test("opentofu previews, provisions, refreshes and destroys, and shows no sensitive value", async (context) => {
    const project = await create(context, sensitive);
    project.variables.SOURCE = "hunter-1";
    const azd = await azdWith(context, project, "purvey.opentofu");
    const shown = [await azd("provision", "--preview"), await azd("provision")];
    expect(shown[0].output).toContain("terraform_data.holder");
    expect((await azd("opentofu", "run", "--", "state", "list")).output).toContain("terraform_data.teller");
    await project.purvey("env", "unset", "PASSWORD");
    shown.push(await azd("env", "refresh"));
    expect(await project.values()).toMatchObject({ PASSWORD: "hunter-1" });
    shown.push(await azd.run(["provision"], { variables: { CODE: "7" } }));
    expect(shown.at(-1).output).toContain("told ***");

    expect((await azd.run(["down"])).exitCode).toBe(1);
    expect(addresses(project)).toContain("terraform_data.holder");
    shown.push(await azd("down", "--force"));
    expect(addresses(project)).toEqual([]);
    expect(await project.values()).toEqual({ AZURE_ENV_NAME: "dev" });
    expect(shown.map(({ output }) => output).join()).not.toContain("hunter");
  });

  test("the example feeds its dynamic layer", async (context) => {
    const project = await create(context);
    copyExample("opentofu", project);
    const azd = await azdWith(context, project, "purvey.opentofu", "purvey.dynamic");
    await azd("provision");
    expect(project.read(".azure/dev/inventory.txt")).toContain('net-dev {"data":');
    await azd("down", "--force");
    expect(project.has(".azure/dev/inventory.txt")).toBe(false);
  });

  test("the tool saves its state after Ctrl-C has ended azd", async (context) => {
    const project = await create(context, slow);
    const run = (await azdWith(context, project, "purvey.opentofu")).start(["provision"]);
    await until(() => project.has("pids"));
    run.child.kill("SIGINT");
    await until(() => survivors(project).length === 0);
    expect(addresses(project)).toContain("terraform_data.quick");
    expect(readdirSync(project.path(".azure/dev/infra")).join()).not.toContain("lock");
  });

  test("terraform stays azd's own provider, and both work on one state", async (context) => {
    const project = await createToolProject(context, "terraform", { provider: "terraform" }, simple);
    await project.purvey(
      "env",
      "set",
      "AZURE_SUBSCRIPTION_ID=00000000-0000-0000-0000-000000000000",
      "AZURE_LOCATION=westus",
    );
    const recorder = `#!/bin/sh
      echo "data=$TF_DATA_DIR $*" >>"${project.path("calls")}"; exec "${requireProgram(context, "terraform")}" "$@"`;
    putOnPath(project, "terraform", recorder);
    const takePaths = () => {
      const paths = [...new Set(project.read("calls").match(/(data|-state)=\S+/g))].sort();
      rmSync(project.path("calls"));
      return paths;
    };
    const azd = await azdWith(context, project, "purvey.opentofu");
    await project.purvey("provision");
    const { SITE_ID } = await project.values();
    const ourPaths = takePaths();
    expect(ourPaths).toEqual([
      `-state=${project.path(stateFile)}`,
      `data=${project.path(".azure/dev/infra/.terraform")}`,
    ]);
    const workFiles = readdirSync(project.path(".azure/dev/infra")).sort();
    expect(workFiles).toEqual(expect.arrayContaining(["main.tfplan", "main.tfvars.json", "terraform.tfstate"]));

    await project.purvey("env", "unset", "SITE_ID");
    expect((await azd("env", "refresh")).output).toContain("Retrieving terraform state");
    expect(await project.values()).toMatchObject({ SITE_ID });

    expect((await azd("down", "--force")).output).toContain("Deleting terraform deployment");
    expect(addresses(project)).toEqual([]);
    expect(project.read("calls")).toContain(`-var-file=${project.path(".azure/dev/infra/main.tfvars.json")}`);
    expect(takePaths()).toEqual(ourPaths);
    // The notice that azd knows nothing of has lapsed.
    project.setInfra({ provider: "demo" });
    await project.purvey("provision", "--preview");
  });
});
