import { type ProvisioningMessage, ProvisioningService } from "@purvey/protocol/azdext/provisioning";
import type { StreamKind } from "./stream-route.ts";

export const provisioning: StreamKind<ProvisioningMessage> = {
  method: ProvisioningService.method.stream,
  capability: "provisioning-provider",
  accept: (broker, peer) =>
    broker.handle("registerProvisioningProvider", ({ name }) => peer.register("provider", { name, broker })),
};
