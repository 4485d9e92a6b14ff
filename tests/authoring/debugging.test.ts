import { createSandbox, installExtension } from "@purvey/test-support";
import { expect, test, vi } from "vitest";
import { projectUsing } from "../extensions/author-folder.ts";
import { sdkExtension } from "../host/extensions.ts";

test("with --attach, an extension started by hand with the printed variables serves the command", async () => {
  const sandbox = createSandbox(projectUsing("mine"));
  const source = sdkExtension(`.withProvisioningProvider("mine", () => ({
    deploy: () => ({ outputs: { STARTED_BY: process.env.STARTED_BY ?? "the host" } }),
  }))`);
  const program = await installExtension(sandbox, { id: "acme.mine", providers: ["mine"], source });
  // The wait for a debugger has no limit.
  const host = sandbox.start(["provision", "--attach", "acme.mine"], { variables: { AZD_EXT_TIMEOUT: "0.001" } });
  await vi.waitUntil(() => /AZD_ENVIRONMENT=.*\n/.test(host.output()), { timeout: 100_000 });

  const printed = [...host.output().matchAll(/^ +(AZD_\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]);
  const variables = { ...Object.fromEntries(printed), STARTED_BY: "hand" };
  const extension = sandbox.spawn(process.execPath, [program, "listen"], { variables });
  expect(await host.finished).toMatchObject({ exitCode: 0 });
  expect(await extension.finished).toMatchObject({ exitCode: 0 });
  expect(sandbox.read(".azure/dev/.env")).toContain('STARTED_BY="hand"');
});

test("--attach with an id that is not installed is refused before anything runs", async () => {
  const sandbox = createSandbox(projectUsing("demo"));
  const { exitCode, stderr } = await sandbox.run(["provision", "--attach", "purvey.dmo"]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Did you mean "purvey.demo"?');
  expect(sandbox.read(".azure/dev/.env")).not.toContain("DEMO_DIR");
});

test("--debug traces each message with its time, and shows no secret", async () => {
  const sandbox = createSandbox({
    ...projectUsing("mine"),
    "azure.yaml": "name: site\ninfra:\n  provider: mine\n  config: { password: hush-config }\n",
    ".azure/dev/.env": 'TOKEN="hush-dotenv"\n',
  });
  const source = sdkExtension(`.withProvisioningProvider("mine", () => ({
    async deploy({ client, progress, store }) {
      note(process.env.AZD_ACCESS_TOKEN);
      progress("Working");
      await store.set("key", "hush-store");
      await client.environment.set("OTHER", "hush-set");
      await client.prompt.text("Password?", { secret: true, default: "hush-prompt" });
      return { outputs: { KEY: secret("hush-output"), KEPT: secret("hush-kept", { store: true }) } };
    },
  }))`);
  await installExtension(sandbox, { id: "acme.mine", providers: ["mine"], source });

  const { output, stderr } = await sandbox.purvey("provision", "--debug");
  expect(stderr).toMatch(/-> acme.mine .*deployRequest/);
  expect(stderr).toMatch(/<- acme.mine .*progressMessage.*Working/);
  expect(stderr).toMatch(/<- acme.mine .*deployResponse.* \(\d+\.\d ms\)/);
  expect(stderr).toMatch(/-> acme.mine EnvironmentService.SetValue .* \(\d+\.\d ms\)/);
  expect(output).not.toContain("hush");
  expect(output).not.toContain(sandbox.read("notes.txt").trim());
});
