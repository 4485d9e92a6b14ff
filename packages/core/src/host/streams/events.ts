import { type EventMessage, EventService } from "@purvey/protocol/azdext/event";
import type { StreamKind } from "./stream-route.ts";

export const events: StreamKind<EventMessage> = {
  method: EventService.method.eventStream,
  capability: "lifecycle-events",
  accept(broker, peer) {
    broker.handle("subscribeProjectEvent", ({ eventNames }) => {
      for (const name of eventNames) peer.register("project handler", { name, broker });
    });
    broker.handle("subscribeServiceEvent", ({ eventNames, host, language }) => {
      for (const name of eventNames) peer.register("service handler", { name, host, language, broker });
    });
  },
};
