import { join } from "node:path";
import { createSandbox, openWindow, repositoryRoot } from "@purvey/test-support";
import { describe, expect, test, vi } from "vitest";

const environments = {
  ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
  ".azure/dev/.env": "WHERE=dev\n",
  ".azure/prod/.env": "WHERE=prod\nTOKEN=hunter2-hunter2\n",
};
const withProject = (text) => createSandbox({ "azure.yaml": text, "api/.keep": "", ...environments });

describe("hooks run", () => {
  const everywhere = `
infra:
  layers:
    - { name: net, path: ., hooks: { preprovision: { run: echo from-layer } } }
services:
  api: { host: site, hooks: { predeploy: { run: echo from-service } } }
hooks:
  preprovision: { run: echo from-project, windows: { run: echo from-windows, kind: sh } }
  predeploy: { run: echo from-project }
`;

  test.each([
    ["preprovision", ["from-project", "from-layer"]],
    ["preprovision --layer net", ["from-layer"]],
    ["predeploy --service api", ["from-service"]],
    ["preprovision --platform windows", ["from-windows", "from-layer"]],
  ])("%s", async (args, expected) => {
    const { stdout } = await withProject(everywhere).purvey("hooks", "run", ...args.split(" "));
    expect(stdout.match(/from-\w+/g)).toEqual(expected);
  });

  test.each([
    ["postdown", 0, "There is no postdown hook to run"],
    ["preprovison", 1, 'Did you mean "preprovision"?'],
    ["predeploy --service apu", 1, 'Did you mean "api"?'],
  ])("%s exits with %i", async (args, exitCode, message) => {
    const result = await withProject(everywhere).run(["hooks", "run", ...args.split(" ")]);
    expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
  });

  test("what a hook sets with purvey reaches the chosen environment and the next hook", async () => {
    const sandbox = withProject(`hooks:
  preup:
    - { run: 'purvey env set MADE "in $WHERE"', dir: api }
    - run: echo "got $MADE"`);
    expect((await sandbox.purvey("hooks", "run", "preup", "-e", "prod")).stdout).toContain("got in prod");
    expect(sandbox.read(".azure/dev/.env")).toBe("WHERE=dev\n");
  });

  test("a failure exits with 1 and shows the last output, with secrets masked", async () => {
    const sandbox = withProject("hooks:\n  preup: { run: 'echo \"bad $T\"; exit 7', secrets: { T: TOKEN } }");
    const { exitCode, stderr, output } = await sandbox.run(["hooks", "run", "preup", "-e", "prod"]);
    expect(exitCode).toBe(1);
    expect(stderr).toContain("azure.yaml:2: The preup hook exited with code 7. Its last output:\n  bad ");
    expect(output).not.toContain("hunter2");
  });

  test("Ctrl-C stops everything that a hook started, and the hooks after it", async () => {
    const sandbox = withProject("hooks:\n  preup:\n    - run: sleep 600 & echo pid $!; wait\n    - run: echo next");
    const { child, output, finished } = sandbox.start(["hooks", "run", "preup"]);
    const [, pid] = await vi.waitUntil(() => /pid (\d+)/.exec(output()), { timeout: 60_000 });
    child.kill("SIGINT");
    expect((await finished).exitCode).toBe(130);
    expect(output()).not.toContain("next");
    await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH"), { timeout: 60_000 });
  });

  test("a hook does not outlive a Purvey that is killed", async () => {
    const sandbox = withProject("hooks:\n  preup:\n    run: sleep 600 & echo pid $!; wait");
    const { child, output } = sandbox.start(["hooks", "run", "preup"]);
    const [, pid] = await vi.waitUntil(() => /pid (\d+)/.exec(output()), { timeout: 60_000 });
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH"), { timeout: 60_000 });
  });

  test("an interactive hook reads from the terminal", async (context) => {
    const sandbox = withProject(`hooks:
  preup: { run: 'printf "Who? "; read who; echo "Hello $who"', interactive: true }`);
    const cli = [process.execPath, join(repositoryRoot, "dist", "purvey.cjs")];
    const window = openWindow(context, sandbox, [...cli, "hooks", "run", "preup"]);
    await window.waitFor("Who?");
    window.press("you", "Enter");
    expect(await window.waitFor(/exit \d/)).toMatch(/Hello you[\s\S]*exit 0/);
  });
});

describe("exec", () => {
  test("passes values, arguments, output and the exit code through untouched", async () => {
    const sandbox = withProject("name: x");
    const cwd = join(sandbox.projectPath, "api");
    const script = 'printf "%s|" "$WHERE" "$PWD" "$@"; exit 9';
    const result = await sandbox.run(["exec", "-e", "prod", "--", "sh", "-c", script, "sh", "$WHERE", "-e", ""], {
      cwd,
    });
    expect(result).toMatchObject({ exitCode: 9, stdout: `prod|${cwd}|$WHERE|-e||`, stderr: "" });
  });

  test("reports a signal as a shell does", async () => {
    expect((await withProject("name: x").run(["exec", "sh", "-c", "kill -TERM $$"])).exitCode).toBe(143);
  });

  test.each([
    [["exec", "--", "no-such-program"], '"no-such-program" was not found'],
    [["exec", "-e", "prd", "--", "true"], 'Did you mean "prod"?'],
  ])("%j fails", async (args, message) => {
    expect(await withProject("name: x").run(args)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(message),
    });
  });
});
