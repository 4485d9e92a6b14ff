import { createSandbox, refuseOutboundCalls, requireAzd, requirePeer } from "@purvey/test-support";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { goDemoInstallation, goDemoManifest } from "./go-demo.ts";
import { goStories } from "./go-stories.ts";
import { installReplay } from "./recording/play-extension.ts";
import { isRecording, loadRecording, saveRecording } from "./recording/recording.ts";
import { installTapped } from "./recording/tap.ts";

test("Purvey installs azd's Go demo and runs it, unmodified", async (context) => {
  const program = requirePeer(context, "AZD_DEMO_BIN");
  const installation = goDemoInstallation(program);
  const offline = await refuseOutboundCalls();
  const stories = Object.entries(goStories).map(async ([name, { files, tell }]) => {
    const sandbox = createSandbox(files);
    Object.assign(sandbox.variables, offline);
    const exchanges = isRecording && (await installTapped(sandbox, goDemoManifest, program));
    if (!exchanges) for (const command of installation) await sandbox.purvey(...command);
    await tell(sandbox);
    if (exchanges) saveRecording(`go-demo/${name}`, sandbox.projectPath, exchanges);
  });
  // No story is to lose its folder while it runs.
  await Promise.allSettled(stories);
  await Promise.all(stories);
});

test("its commands print the same and write the same under both tools", async (context) => {
  const installation = goDemoInstallation(requirePeer(context, "AZD_DEMO_BIN"));
  async function observe(name) {
    // With an environment, `context` asks for its deployment, and azd then tries to download Bicep.
    const sandbox = createSandbox({ "azure.yaml": goStories.commands.files["azure.yaml"] });
    const azd = await requireAzd(context, sandbox);
    Object.assign(sandbox.variables, azd.variables);
    const [tool, other] = name === "azd" ? [azd, sandbox.purvey] : [sandbox.purvey, azd];
    for (const command of installation) await other(...command);
    const printed = (await tool("demo", "context")).stdout + (await tool("demo", "config")).stdout;
    // The demo prints Go maps, which have no order.
    const lines = printed.replaceAll(sandbox.projectPath, "<project>").split("\n").sort();
    return { sandbox, lines, project: parse(sandbox.read("azure.yaml")) };
  }
  const { sandbox, ...ours } = await observe("purvey");
  expect(ours.lines).toEqual(expect.arrayContaining(["Name: shop", "Path: <project>"]));
  expect(await observe("azd")).toEqual({ ...ours, sandbox: expect.anything() });

  await sandbox.purvey("env", "new", "dev", "-l", "westus");
  expect((await sandbox.purvey("demo", "context")).stdout).toMatch(/- dev \(selected\)[\s\S]*AZURE_LOCATION: westus/);
});

test.for(Object.keys(goStories))("Purvey says to a recording of the Go demo what it said to it: %s", async (name) => {
  const sandbox = createSandbox(goStories[name].files);
  await installReplay(sandbox, goDemoManifest, loadRecording(`go-demo/${name}`, sandbox.projectPath));
  await goStories[name].tell(sandbox);
});
