import type { Transport } from "@connectrpc/connect";
import type { Broker } from "@purvey/protocol";
import { type SessionMessage, SessionService } from "@purvey/protocol/purvey/v1/session";
import { openStream } from "./open-stream.ts";

/** The stream for what azd's protocol lacks. */
export type Session = Broker<SessionMessage>;

/** Resolves to undefined if the host is not Purvey. `cancel` says how long the request may take to stop. */
export async function openSession(
  transport: Transport,
  cancel: (requestId: string) => { graceMs?: number } = () => ({}),
): Promise<Session | undefined> {
  const session = openStream(transport, SessionService.method.stream);
  session.handle("cancel", ({ requestId }) => cancel(requestId));
  try {
    await session.request("hello", {});
    return session;
  } catch {
    // azd answers UNIMPLEMENTED. A host that cannot be reached at all fails the next call too, which reports it.
    session.close();
    return undefined;
  }
}
