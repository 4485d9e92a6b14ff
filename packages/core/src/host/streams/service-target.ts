import { type ServiceTargetMessage, ServiceTargetService } from "@purvey/protocol/azdext/service_target";
import type { StreamKind } from "./stream-route.ts";

export const serviceTarget: StreamKind<ServiceTargetMessage> = {
  method: ServiceTargetService.method.stream,
  capability: "service-target-provider",
  accept: (broker, peer) =>
    broker.handle("registerServiceTarget", ({ host }) => peer.register("service target", { name: host, broker })),
};
