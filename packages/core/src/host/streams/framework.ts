import { FrameworkService, type FrameworkServiceMessage } from "@purvey/protocol/azdext/framework";
import type { StreamKind } from "./stream-route.ts";

export const framework: StreamKind<FrameworkServiceMessage> = {
  method: FrameworkService.method.stream,
  capability: "framework-service-provider",
  accept: (broker, peer) =>
    broker.handle("registerFrameworkService", ({ language }) =>
      peer.register("framework service", { name: language, broker }),
    ),
};
