import { createSandbox, requireAzd } from "@purvey/test-support";
import { expect, test } from "vitest";
import { hostCalls, projectFiles } from "./host-calls.ts";
import { isRecording, loadRecording, saveRecording } from "./recording/recording.ts";
import { installVisitor } from "./recording/visit.ts";

const recording = "azd/host-services";

/** azd's answer and ours, where they differ on purpose. docs/azd.md gives the reasons. */
const differences = [
  ['"language":"python"', '"language":"py"', /GetServiceConfigSection/],
  ['"value":"python"', '"value":"py"', /GetServiceConfigValue/],
  ['"key":"LD_PRELOAD","value":"hidden"', '"key":"LD_PRELOAD"', /EnvironmentService\/GetValue$/],
  ['"config":"null"', '"config":"{}"', /ComposeService/],
  ["Containers", "containers", /ComposeService\/GetResource$/],
];

async function makeCalls(sandbox, tool) {
  const visit = await installVisitor(sandbox);
  return visit(tool, async (host) => {
    const steps = [];
    for (const { call, request } of hostCalls) {
      const { code, reply } = await host.call(call, request);
      // Go's maps have no order.
      reply?.keyValues?.sort((one, other) => one.key.localeCompare(other.key));
      reply?.resources?.sort((one, other) => one.name.localeCompare(other.name));
      steps.push(code === 0 ? { call, request, reply } : { call, request, refused: { code } });
    }
    return steps;
  });
}

test("azd answers the unary calls as it was recorded doing", async (context) => {
  const sandbox = createSandbox(projectFiles);
  const steps = await makeCalls(sandbox, await requireAzd(context, sandbox));
  if (isRecording) saveRecording(recording, sandbox.projectPath, [{ args: [], variables: {}, steps }]);
  expect(steps).toEqual(loadRecording(recording, sandbox.projectPath)[0].steps);
});

test("Purvey answers them with azd's replies and status codes", async () => {
  const sandbox = createSandbox(projectFiles);
  const expected = loadRecording(recording, sandbox.projectPath)[0].steps.map((step) => {
    const applicable = differences.filter(([, , calls]) => calls.test(step.call));
    return JSON.parse(applicable.reduce((text, [azd, ours]) => text.replaceAll(azd, ours), JSON.stringify(step)));
  });
  expect(await makeCalls(sandbox, sandbox)).toEqual(expected);
});

test("Purvey answers UNIMPLEMENTED to the calls that need an account or containers", async () => {
  const sandbox = createSandbox(projectFiles);
  const calls = [
    "AccountService/ListSubscriptions",
    "AiModelService/ListModels",
    "ContainerService/Build",
    "CopilotService/Initialize",
    "DeploymentService/GetDeployment",
    "ProjectService/GetServiceTargetResource",
    "ProjectService/ParseGitHubUrl",
    "PromptService/PromptSubscription",
  ];
  const visit = await installVisitor(sandbox);
  const results = await visit(sandbox, (host) => Promise.all(calls.map((call) => host.call(`azdext.${call}`))));
  expect(results).toEqual(calls.map(() => ({ code: 12, details: expect.stringContaining("does not offer") })));
});
