import type { ProvisioningProvider } from "@purvey/extension-host";
import { plural } from "@purvey/extension-host/text";
import type { Config } from "./config.ts";
import { parametersOf } from "./inputs.ts";
import { runJob } from "./job.ts";
import { currentState, deploy, destroy, preview, refresh } from "./operations.ts";
import { resourceIds } from "./state.ts";
import { findTool, type Tool } from "./tool.ts";
import { workspaceOf } from "./workspace.ts";

export function createProvider(tool: Tool): ProvisioningProvider<Config> {
  return {
    ensureEnv: () => void findTool(tool),
    parameters: (context) => parametersOf(workspaceOf(tool, context)),
    plannedOutputs: (context) => workspaceOf(tool, context).module.outputs,
    preview: (context) => runJob(tool, context, preview),
    deploy: (context) => runJob(tool, context, deploy),
    state: (context) => runJob(tool, context, refresh),
    destroy: (context) => runJob(tool, context, destroy),

    async destroyQuestion(context) {
      // A state that an older provider wrote cannot be shown, though it can be destroyed.
      const state = await runJob(tool, context, currentState).catch(() => context.signal.throwIfAborted());
      const resources = state ? `the ${plural(resourceIds(state).length, "resource")}` : "all the resources";
      return `Destroy ${resources} of ${context.options.path} in the environment "${context.environment.name}"?`;
    },
  };
}
