import { Code, ConnectError, type ServiceImpl } from "@connectrpc/connect";
import { PurveyError } from "@purvey/base";
import { toConnectError } from "@purvey/protocol";
import type { WorkflowService } from "@purvey/protocol/azdext/workflow";
import type { HostScope } from "../host-scope.ts";

export function workflowService(scope: HostScope): ServiceImpl<typeof WorkflowService> {
  return {
    async run({ workflow }) {
      const steps = workflow?.steps.map((step) => step.command?.args ?? []) ?? [];
      if (steps.length === 0) throw new ConnectError("workflow is empty", Code.InvalidArgument);
      if (steps.some((args) => args.length === 0))
        throw new ConnectError("step command is empty", Code.InvalidArgument);
      try {
        await scope.runWorkflow(steps);
        return {};
      } catch (error) {
        throw toConnectError(error, PurveyError.is(error, "environment_exists") ? Code.AlreadyExists : Code.Internal);
      }
    },
  };
}
