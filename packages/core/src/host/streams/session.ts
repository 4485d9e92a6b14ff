import { type SessionMessage, SessionService } from "@purvey/protocol/purvey/v1/session";
import type { StreamKind } from "./stream-route.ts";

export const session: StreamKind<SessionMessage> = {
  method: SessionService.method.stream,
  capability: undefined,
  accept(broker, peer, scope) {
    const { events } = peer.context;
    broker.handle("hello", () => peer.register("session", { name: "session", broker }));
    broker.handle("warn", ({ message, suggestion }) => {
      events.emit("warning", message, suggestion || undefined);
      return {};
    });
    broker.handle("removeKeys", async ({ keys }) => {
      await (await scope.environment()).update({ unset: keys });
      return {};
    });
    broker.handle("inform", ({ message }) => {
      events.emit("notice", message);
      return {};
    });
    broker.handle("annotate", (annotation) => {
      for (const { value } of annotation.secretOutputs) events.emit("secret", value);
      peer.events.emit("annotation", annotation);
      return {};
    });
  },
};
