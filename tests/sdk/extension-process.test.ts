import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, installExtension, openWindow, requireAzd } from "@purvey/test-support";
import { expect, test } from "vitest";

const source = `
import { writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { ExtensionHost, secret } from "@purvey/extension-host";

await new ExtensionHost()
  .withProvisioningProvider("kit", () => ({
    preview: () => ({ changes: [{ action: "create", name: "queue" }], summary: "One queue." }),
    async deploy({ config, progress, signal }) {
      if (config.mode === "crash") setTimeout(function stray() { throw new Error("nobody catches this"); });
      if (!config.mode) return { outputs: { KEY: secret("hunter2") } };
      setInterval(() => {}, 1000);
      writeFileSync("pid", String(process.pid));
      progress("Waiting");
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      console.log("to a pipe that has closed");
      await delay(50);
      writeFileSync("saved", "");
    },
  }))
  .withCommand("where", {
    summary: "Says where it runs",
    json: true,
    async run({ client, host, output, print }) {
      const [{ name }, project, [layer]] = await Promise.all([client.environment.current(), client.project.get(), client.project.layers()]);
      print(JSON.stringify([host, output, name, project.name, layer.provider]));
    },
  })
  .run();
`;

async function kit(config = "{}") {
  const sandbox = createSandbox({
    "azure.yaml": `name: shop\ninfra: { provider: kit, config: ${config} }\n`,
    ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
    ".azure/dev/.env": "",
    ".azure/test/.env": "",
  });
  const entry = await installExtension(sandbox, { id: "acme.kit", namespace: "kit", providers: ["kit"], source });
  return { ...sandbox, entry };
}

test("run by hand, an extension says how to start it", async () => {
  const { spawn, entry } = await kit();
  const { exitCode, stderr } = await spawn(process.execPath, [entry, "listen"]).finished;
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("purvey extension install")]);
});

test("an uncaught exception fails the command with its stack", async () => {
  const { exitCode, output } = await (await kit("{ mode: crash }")).run(["provision"]);
  expect(exitCode).toBe(1);
  expect(output).toMatch(/nobody catches this.*stray/s);
});

test("when the host is killed, a provider finishes saving and its process ends", async () => {
  const sandbox = await kit("{ mode: wait }");
  const provision = sandbox.start(["provision"]);
  await expect.poll(provision.output, { timeout: 60_000 }).toContain("Waiting");
  provision.child.kill("SIGKILL");
  await expect.poll(() => existsSync(join(sandbox.projectPath, "saved")), { timeout: 60_000 }).toBe(true);
  await expect.poll(() => isRunning(sandbox.read("pid")), { timeout: 60_000 }).toBe(false);

  async function isRunning(pid) {
    // An orphan that has exited stays listed, as Z, until something reaps it.
    return /^\s*[^Z\s]/.test((await sandbox.spawn("ps", ["-o", "stat=", "-p", pid]).finished).stdout);
  }
});

test.for(["purvey", "azd"])("a command gets its flags and the chosen environment under %s", async (host, context) => {
  const sandbox = await kit();
  const tool = host === "azd" ? await requireAzd(context, sandbox) : sandbox.purvey;
  const { stdout } = await tool("kit", "where", "-e", "test", "-o", "json");
  expect(JSON.parse(stdout)).toEqual([host, "json", "test", "shop", "kit"]);
});

test("on a terminal, azd leaves a preview and a warning on the screen", async (context) => {
  const sandbox = await kit();
  const azd = await requireAzd(context, sandbox);
  const variables = Object.entries(azd.variables).map((pair) => pair.join("="));
  const script = '"$0" provision --preview && "$0" provision';
  const window = openWindow(context, sandbox, ["env", ...variables, "sh", "-c", script, azd.path], { columns: 120 });
  const screen = await window.waitFor("exit 0");
  expect(screen).toContain("\nCreate  queue\nOne queue.\n");
  expect(screen.match(/^Warning: The secret output "KEY"/gm)).toHaveLength(1);
});
