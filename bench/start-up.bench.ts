import { createSandbox, installExtension, requireAzd, type Sandbox } from "@purvey/test-support";
import { test } from "vitest";
import { medians, timeOf } from "./support/measure.ts";
import { reportRatio } from "./support/report.ts";

const rounds = 31;
const nodeStartingNode = ["-e", 'require("child_process").spawnSync(process.execPath, ["-e", "0"])'];

async function provisionedDemo(): Promise<Sandbox> {
  const sandbox = createSandbox({
    "azure.yaml": "name: bench\ninfra:\n  provider: demo\n  config:\n    files: { a.txt: a }\n",
  });
  await sandbox.purvey("extension", "install", "purvey.demo");
  await sandbox.purvey("provision", "-e", "dev");
  return sandbox;
}

/** The others are working extensions, since azd starts them. */
async function withUnrelatedProviders(count: number): Promise<Sandbox> {
  const sandbox = await provisionedDemo();
  for (let index = 0; index < count; index++) {
    const source = `import { ExtensionHost } from "@purvey/extension-host";
      await new ExtensionHost().withProvisioningProvider("other${index}", () => ({ deploy() {} })).run();`;
    await installExtension(sandbox, { id: `bench.other${index}`, providers: [`other${index}`], source });
  }
  return sandbox;
}

test("start-up", async () => {
  const [alone, crowded] = [await provisionedDemo(), await withUnrelatedProviders(20)];
  const ms = await medians(rounds, {
    node: timeOf(() => alone.spawn(process.execPath, ["-e", "0"])),
    twoNodes: timeOf(() => alone.spawn(process.execPath, nodeStartingNode)),
    provision: timeOf(() => alone.start(["provision"])),
    crowded: timeOf(() => crowded.start(["provision"])),
    getValue: timeOf(() => alone.start(["env", "get-value", "DEMO_DIR"])),
    help: timeOf(() => alone.start(["--help"])),
  });
  reportRatio("Unchanged demo provision / Node starting Node", ms.provision, ms.twoNodes, "ms", { atMost: 4 });
  reportRatio("With 20 unrelated providers / without", ms.crowded, ms.provision, "ms", { atMost: 1.1 });
  reportRatio("env get-value / node -e 0", ms.getValue, ms.node, "ms", { atMost: 2.5 });
  reportRatio("--help / node -e 0", ms.help, ms.node, "ms", { atMost: 2.5 });
});

test("start-up beside azd", async (context) => {
  const alone = await provisionedDemo();
  const azd = await requireAzd(context, alone);
  const crowdedAzd = await requireAzd(context, await withUnrelatedProviders(20));
  const ms = await medians(11, {
    purvey: timeOf(() => alone.start(["provision"])),
    azd: timeOf(() => azd.start(["provision"])),
    crowded: timeOf(() => crowdedAzd.start(["provision"])),
  });
  reportRatio("Unchanged demo provision, azd / purvey", ms.azd, ms.purvey, "ms");
  reportRatio("azd with 20 unrelated providers / without", ms.crowded, ms.azd, "ms");
});
