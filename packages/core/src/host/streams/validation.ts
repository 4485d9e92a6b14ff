import { type ValidationMessage, ValidationService } from "@purvey/protocol/azdext/validation";
import type { StreamKind } from "./stream-route.ts";

export const validation: StreamKind<ValidationMessage> = {
  method: ValidationService.method.stream,
  capability: "validation-provider",
  accept: (broker, peer) =>
    broker.handle("registerValidationCheck", ({ checkType, ruleId }) =>
      peer.register("check", { name: checkType && ruleId && `${checkType}/${ruleId}`, checkType, ruleId, broker }),
    ),
};
