import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { requireProgram } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { addresses, mirrorProviders, putOnPath, tools } from "./opentofu-support.ts";
import { createToolProject } from "./project.ts";

const required = (localVersion = ">= 1") => `terraform {
  required_providers {
    local  = { source = "registry.terraform.io/hashicorp/local", version = "${localVersion}" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}`;

/** In CI an older Terraform fails the test instead, since `.ci/run` installs a newer one. */
function requireConstVariables(context) {
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  const output = execFileSync(requireProgram(context, "terraform"), ["version", "-json"], { env, stdio: "pipe" });
  const version = JSON.parse(String(output)).terraform_version;
  if (process.env.CI === "true" || version.localeCompare("1.15", "en", { numeric: true }) >= 0) return;
  const note = `Terraform ${version} is installed, and "const" variables need 1.15`;
  console.warn(`Skipped: ${note}.`);
  context.skip(note);
}

/** The content of every file in these folders, but for the tool's cache. */
const snapshot = (project, ...folders) =>
  Object.fromEntries(
    folders
      .flatMap((folder) => readdirSync(project.path(folder), { recursive: true }).map((name) => `${folder}/${name}`))
      .filter((name) => !name.includes(".terraform/") && statSync(project.path(name)).isFile())
      .map((name) => [name, readFileSync(project.path(name), "latin1")]),
  );

async function failure(project, ...args) {
  const { exitCode, stderr } = await project.run(args);
  expect(exitCode, stderr).toBe(1);
  return stderr;
}

describe.for(tools)("$provider", ({ provider, program }) => {
  const create = (context, files, infra) => createToolProject(context, program, { provider, ...infra }, files);

  test("with real providers, keeps locked versions, previews without a trace, and reports drift until it is mended", async (context) => {
    const project = await create(context, {
      "infra/versions.tf": required(),
      "infra/main.tf": `
        resource "random_password" "admin" { length = 24 }
        resource "local_file" "settings" {
          filename = "../settings.txt"
          content  = join("\\n", [for n in range(60) : "the setting number \${n} is \${n == 45 ? "old" : "usual"}"])
        }
        output "PASSWORD" {
          value     = random_password.admin.result
          sensitive = true
        }`,
    });
    mirrorProviders(context, project, "1.0.0");
    const locked = () => project.read("infra/.terraform.lock.hcl").match(/(?<=version += ")[\d.]+/g);
    async function preview(...flags) {
      const before = snapshot(project, "infra", ".azure");
      const result = await project.run(["provision", "--preview", ...flags]);
      expect(snapshot(project, "infra", ".azure")).toEqual(before);
      return result;
    }
    expect((await preview()).stdout).toMatch(/create +random_password\.admin.*PASSWORD: \(known after provision\)/s);
    await project.purvey("provision");
    const { PASSWORD } = await project.values();
    expect(PASSWORD).toHaveLength(24);
    const files = readdirSync(project.path(".azure/dev/infra")).filter((name) => name !== ".terraform");
    expect(files.filter((name) => statSync(project.path(`.azure/dev/infra/${name}`)).mode & 0o77)).toEqual([]);

    rmSync(project.path("settings.txt"));
    const { drift } = JSON.parse((await project.purvey("env", "refresh", "-o", "json")).stdout);
    expect(drift).toMatchObject([{ Name: "local_file.settings" }]);
    expect(await preview("--refresh", "--expect-no-changes")).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(
        /Changed outside Purvey\n +- delete +local_file\.settings.*the project has changes/s,
      ),
    });
    mirrorProviders(context, project, "2.0.0");
    await project.purvey("provision");
    expect(locked()).toEqual(["1.0.0", "1.0.0"]);
    expect((await preview("--refresh", "--expect-no-changes")).exitCode).toBe(0);

    project.write({
      "infra/versions.tf": required(">= 2"),
      "infra/main.tf": project.read("infra/main.tf").replace('"old"', '"new"'),
    });
    expect((await preview()).stdout).toMatch(/- ?the setting number 45 is old\n +\+ ?the setting number 45 is new/);
    project.setInfra({ provider, config: { upgrade: false } });
    expect(await failure(project, "provision")).toMatch(/locked\s+provider/);
    project.setInfra({ provider });
    await project.purvey("provision");
    expect(locked()).toEqual(["2.0.0", "1.0.0"]);
    project.setInfra({ provider, config: { upgrade: true } });
    await project.purvey("provision");
    expect(locked()).toEqual(["2.0.0", "2.0.0"]);
  });

  test("seals an output that holds a sealed secret, and saves no variable that does", async (context) => {
    const module =
      'variable "key" {}\nresource "terraform_data" "a" { input = var.key }\noutput "URL" { value = "pg://${var.key}" }';
    const project = await create(context, { "infra/main.tf": module }, { config: { variables: { key: "${KEY}" } } });
    await project.purvey("env", "set", "--secret", "KEY", "hunter-1");
    await project.purvey("provision");
    const holders = Object.entries(snapshot(project, ".azure")).filter(([, text]) => text.includes("hunter"));
    expect(holders.map(([name]) => name)).toEqual([".azure/dev/infra/terraform.tfstate"]);
    expect((await project.purvey("env", "get-value", "URL", "--show-secrets")).stdout).toBe("pg://hunter-1\n");
    await project.purvey("env", "set", "--secret", "KEY", "hunter-2");
    const { output } = await project.purvey("provision", "--preview", "--save-plan", "plan.json");
    expect(output).toContain("input: (sensitive) -> (sensitive)");
    expect(output + project.read("plan.json")).not.toContain("hunter");
    expect((await project.purvey("down", "--force")).stdout).toContain("1 destroyed");
  });

  test("a secret variable that is gone stops a down, unless nothing is left", async (context) => {
    const rest = program === "tofu" ? "" : 'default = "other"';
    const module = `variable "key" { ${rest} }\nresource "terraform_data" "a" { input = var.key }`;
    const project = await create(context, { "infra/main.tf": module }, { config: { variables: { key: "${KEY}" } } });
    await project.purvey("env", "set", "--secret", "KEY", "hunter-1");
    await project.purvey("provision");
    await project.purvey("env", "unset", "KEY");
    expect(await failure(project, "down", "--force")).toMatch(/KEY.*was not saved/s);
    expect(await project.run(["down", "--force"], { variables: { KEY: "hunter-1" } })).toMatchObject({ exitCode: 0 });
    expect(addresses(project)).toEqual([]);
    await project.purvey("down", "--force");
  });

  test("previews a later layer with planned values, and applies no more than the plan", async (context) => {
    const layers = [
      { name: "db", path: "db", config: { variables: { port: "${WANTED}" } } },
      { name: "app", path: "app", config: { variables: { port: "${PORT}", id: "${DB_ID}", login: "${LOGIN}" } } },
    ];
    const project = await create(
      context,
      {
        "db/main.tf": `variable "port" { type = number }
          resource "terraform_data" "db" { triggers_replace = var.port }
          output "PORT" { value = var.port }
          output "DB_ID" { value = terraform_data.db.id }
          output "LOGIN" { 
            value     = "hunter-\${var.port}"
            sensitive = true
          }`,
        "app/main.tf": `variable "port" { type = number }\nvariable "id" {}\nvariable "login" {}
          resource "terraform_data" "app" { triggers_replace = var.port }
          resource "terraform_data" "link" { input = { id = var.id, url = "pg://\${urlencode(var.login)}@db" } }
          resource "terraform_data" "cache" { triggers_replace = file("../size") }`,
        size: "1",
      },
      { layers },
    );
    await project.purvey("env", "set", "WANTED", "1001");
    await project.purvey("provision");
    await project.purvey("env", "set", "WANTED", "1002");
    const { output } = await project.purvey("provision", "--preview", "--save-plan", "plan.json");
    expect(output).toMatch(/replace +terraform_data\.app.*triggers_replace: 1001 -> 1002/s);
    expect(output + project.read("plan.json")).not.toContain("hunter");

    // The file changes after the host's own check of the layer, and before the plan that would be applied.
    const script = `#!/bin/sh
      if [ "$1" = plan ] && [ -e ../checked ]; then echo 2 >../size; fi
      case "$1 $PWD" in "plan "*/app) touch ../checked; esac
      exec "${requireProgram(context, program)}" "$@"`;
    const { PATH } = project.variables;
    putOnPath(project, program, script);
    const before = project.read(".azure/dev/app/terraform.tfstate");
    expect(await failure(project, "provision", "--plan", "plan.json")).toMatch(
      /replace terraform_data "terraform_data\.cache": the plan does not list it/,
    );
    expect(project.read(".azure/dev/app/terraform.tfstate")).toBe(before);
    project.variables.PATH = PATH;
    project.write({ size: "1" });
    expect((await project.purvey("provision", "--plan", "plan.json")).output).toContain("link: Modifications complete");
  });

  test("works on targets, says how far they reach, and finds prevent_destroy in a preview", async (context) => {
    const module = (guarded) => `
      resource "terraform_data" "base" {
        lifecycle { prevent_destroy = ${guarded} }
      }
      resource "terraform_data" "top" { input = terraform_data.base.id }
      resource "terraform_data" "many" { count = 2 }
      output "TOP" { value = terraform_data.top.id }
      output "KEPT" { value = terraform_data.many[0].id }`;
    const project = await create(context, { "infra/main.tf": module(false) });
    expect(await failure(project, "provision", "--target", "terraform_data.tpo")).toContain("matches no resource");
    expect((await project.purvey("provision", "--target", "terraform_data.top")).stderr).toMatch(
      /bring these changes with them:\s+create terraform_data\.base/,
    );
    expect(addresses(project)).toEqual(["terraform_data.base", "terraform_data.top"]);
    await project.purvey("provision");
    expect(await failure(project, "provision", "--replace", "terraform_data.many")).toContain("terraform_data.many[0]");
    const base = "terraform_data.base";
    const replaced = await project.purvey("provision", "--target", base, "--replace", base);
    expect(replaced.stdout).toContain("1 added, 0 changed, 1 destroyed");
    expect(replaced.stderr).toContain('leave out "terraform_data.top"');

    project.write({ "infra/main.tf": module(true) });
    expect(await failure(project, "down", "--preview")).toContain("prevent_destroy");
    project.write({ "infra/main.tf": module(false) });
    expect(await failure(project, "down", "--force", "--target", "module.none")).toContain("matches no resource");
    const { stderr } = await project.purvey("down", "--force", "--target", base);
    expect(stderr.match(/delete terraform_data\.top/g)).toHaveLength(1);
    expect(addresses(project)).toEqual(["terraform_data.many"]);
    expect(Object.keys(await project.values())).toEqual(["AZURE_ENV_NAME", "KEPT"]);
  });

  test("gives every command the variables, through a wrapper that hides exit code 2, and saves no ephemeral one", async (context) => {
    const isTofu = program === "tofu";
    if (!isTofu) requireConstVariables(context);
    const encryption = `terraform {
      encryption {
        key_provider "pbkdf2" "key" {
          passphrase = var.token
          iterations = 200000
        }
        method "aes_gcm" "main" { keys = key_provider.pbkdf2.key }
        state { method = method.aes_gcm.main }
      }
    }`;
    const module = (name) => `variable "child" { ${isTofu ? "" : "const = true"} }
      variable "token" { ephemeral = ${name === "ephemeral"} }
      module "child" { source = "../\${var.child}" }
      resource "terraform_data" "a" {
        provisioner "local-exec" { command = "echo \${var.token} >../../told" }
      }
      ${name === "encrypted" ? encryption : ""}`;
    const names = isTofu ? ["ephemeral", "encrypted"] : ["ephemeral"];
    const config = { variables: { child: "child", token: "${TOKEN}" } };
    const project = await create(
      context,
      {
        ...Object.fromEntries(names.map((name) => [`infra/${name}/main.tf`, module(name)])),
        "infra/child/main.tf": 'resource "terraform_data" "b" {}',
      },
      { layers: names.map((name) => ({ name, path: `infra/${name}`, config })) },
    );
    const wrapper = `#!/bin/sh
      echo "[command]${program}-bin $*"; "${requireProgram(context, program)}" "$@"; code=$?
      echo "::debug::exitcode: $code"; [ $code = 0 ] || [ $code = 2 ]`;
    putOnPath(project, program, wrapper);
    project.variables.TOKEN = "hunter-of-sixteen-letters";
    expect((await project.purvey("provision")).stdout).not.toContain("Skipped");
    expect(project.read("told")).toContain("hunter");
    expect(JSON.stringify(snapshot(project, ".azure"))).not.toContain("hunter");
    // A plan is compressed, so that search cannot see into it.
    expect(names.filter((name) => project.has(`.azure/dev/infra/${name}/main.tfplan`))).toEqual(["ephemeral"]);
    for (const name of names) {
      project.write({ [`infra/${name}/more.tf`]: 'resource "terraform_data" "c" {}' });
      await project.purvey("opentofu", "run", "--layer", name, "--", "import", "terraform_data.c", "id-1");
      expect(JSON.parse(project.read(`.azure/dev/tfstate-infra%2F${name}.live.json`)).count).toBe(3);
    }
    expect((await project.purvey("env", "refresh")).stderr).toBe("");
    expect((await project.purvey("down", "--force")).stdout.match(/Destruction complete/g)).toHaveLength(
      3 * names.length,
    );
  });
});
