import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "@purvey/test-support";
import { expect, test } from "vitest";

// No env command may parse azure.yaml, so here it is not even YAML.
const project = { "azure.yaml": "{ not: [yaml" };
const withDev = {
  ...project,
  ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
  ".azure/dev/.env": "A=1\n",
};

test("environments are created, listed, selected and removed", async () => {
  const sandbox = createSandbox(project);
  await sandbox.purvey("env", "new", "dev");
  await sandbox.purvey("env", "new", "prod", "--subscription", "sub", "-l", "westeurope");
  expect(sandbox.read(".azure/prod/.env")).toBe(
    'AZURE_ENV_NAME="prod"\nAZURE_LOCATION="westeurope"\nAZURE_SUBSCRIPTION_ID="sub"\n',
  );
  expect(sandbox.read(".azure/prod/config.json")).toBe("{}");
  expect((await sandbox.purvey("env", "ls")).stdout).toBe(
    "NAME  DEFAULT  LOCAL  REMOTE\ndev   false    true   false\nprod  true     true   false\n",
  );

  expect((await sandbox.purvey("env", "select", "dev")).output).toBe("");
  await sandbox.purvey("env", "rm", "prod", "--force");
  const DotEnvPath = join(sandbox.projectPath, ".azure", "dev", ".env");
  expect(JSON.parse((await sandbox.purvey("env", "list", "-o", "json")).stdout)).toEqual([
    { Name: "dev", DotEnvPath, HasLocal: true, HasRemote: false, IsDefault: true },
  ]);
});

test("values go in by every form and come back exactly, in the environment that -e names", async () => {
  const sandbox = createSandbox({ ...withDev, ".azure/prod/.env": "", "sub/team.env": "\ufeffF=file\r\nGONE=1\r\n" });
  const value = `it's \x1b[31m$HOME\r\n"dir"\\`;
  const prod = (...args) => sandbox.purvey("env", ...args, "-e", "prod");
  expect((await prod("set", "V", value)).stderr).toContain("azd's next save");
  await prod("set", "--file", "team.env", "-C", "sub");
  expect((await prod("set", "N=007", "f=--a=b")).stderr).toContain("f and F differ only in case");
  await prod("unset", "GONE", "NEVER_SET");

  expect((await prod("get-value", "V")).output).toBe(`${value}\n`);
  const values = JSON.parse((await prod("get-values", "-o", "json")).stdout);
  expect(values).toEqual({ AZURE_ENV_NAME: "prod", F: "file", N: "007", V: value, f: "--a=b" });
  expect((await sandbox.purvey("env", "get-values")).stdout).toBe('A=1\nAZURE_ENV_NAME="dev"\n');
});

test.skipIf(process.platform === "win32")("a shell that evaluates get-values gets the values", async () => {
  const sandbox = createSandbox(withDev);
  const values = ['say "hi"', `it's "$(exit 1)"`, "a; `b` \\"];
  await sandbox.purvey("env", "set", ...values.map((value, index) => `V${index}=${value}`));
  const { stdout } = await sandbox.purvey("env", "get-values");
  const shell = await sandbox.spawn("sh", ["-c", `${stdout}printf '%s\\n' "$V0" "$V1" "$V2"`]).finished;
  expect(shell.output).toBe(`${values.join("\n")}\n`);
});

test("twenty env set at once lose no key, even when they have to create the environment", async () => {
  const sandbox = createSandbox(project);
  const keys = Array.from({ length: 20 }, (_, index) => `K${index}`);
  await Promise.all(keys.map((key) => sandbox.purvey("env", "set", key, "x", "-e", "dev")));
  expect(sandbox.read(".azure/dev/.env").match(/^K\d+/gm).sort()).toEqual(keys.sort());
  expect(readdirSync(join(sandbox.projectPath, ".azure"), { recursive: true }).sort()).toEqual(
    [".gitignore", "config.json", "dev", "dev/.env", "dev/config.json"].map((path) => join(path)),
  );
});

test("config values are JSON where they can be", async () => {
  const sandbox = createSandbox(withDev);
  const given = { id: "12345678901234567890", none: "null", hash: "1234e567", gone: "[1]" };
  for (const [key, value] of Object.entries(given)) await sandbox.purvey("env", "config", "set", `app.${key}`, value);
  await sandbox.purvey("env", "config", "unset", "app.gone");
  expect((await sandbox.purvey("env", "config", "get", "app")).stdout).toBe(
    '{\n  "id": 12345678901234567890,\n  "none": "null",\n  "hash": "1234e567"\n}\n',
  );
});

test.each([
  ["set B=2 my-key=hunter2 -e fresh", '"my-key" cannot be a key'],
  ["set B=2 hunter2", "Argument 2 is not of the form KEY=value"],
  ["set --file broken.env", "broken.env:2: The quoted value is not closed"],
  ["get-value a", 'no value for "a"'],
  ["get-values -e dve", 'Did you mean "dev"?'],
  ["config get app", "purvey env config set app"],
  ["select", "purvey env select busy"],
  ["remove dev", "--force"],
  ["remove busy", 'records 1 resource of provider "dynamic".'],
  ["remove dev -e busy --force", "Two environments are named"],
  ["remove .. --force", "cannot be the name"],
])("env %s fails, says why and changes nothing", async (line, reason) => {
  const sandbox = createSandbox({
    ...withDev,
    ".azure/busy/state.live.json": '{"version":1,"provider":"dynamic","layer":"","count":1}',
    "broken.env": 'B=2\nC="hunter2\n',
  });
  const tree = () => readdirSync(sandbox.projectPath, { recursive: true });
  const before = tree();
  const result = await sandbox.run(["env", ...line.split(" ")]);
  expect(result).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining(reason) });
  expect(result.stderr).not.toContain("hunter2");
  expect(tree()).toEqual(before);
  expect(sandbox.read(".azure/dev/.env")).toBe("A=1\n");
});
