import { type dynamic, PurveyError } from "@purvey/dynamic";
import { addressOf, type Remote } from "./connection.ts";
import { logIn, type Session } from "./log-in.ts";
import { Settings } from "./settings.ts";

/** Runs `work` on a connection of its own. It rejects as soon as the connection is lost or the call is aborted. */
export async function withSession<T>(
  remote: Remote,
  config: dynamic.Config | undefined,
  context: dynamic.CallContext,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await logIn(remote, new Settings(config, remote.connection.credentials), context);
  const lost = new Promise<never>((_resolve, reject) => {
    // This comes before ssh2 ends the channels, which would look like the end of their work.
    session.client.on("close", () => reject(context.signal.reason ?? connectionLost(remote)));
  });
  try {
    return await Promise.race([lost, work(session)]);
  } finally {
    session.client.end();
  }
}

function connectionLost({ connection }: Remote): PurveyError {
  return new PurveyError("ssh_connection_lost", `The connection to ${addressOf(connection)} was lost.`, {
    suggestion: "The step may have been done in part. Run the command again.",
  });
}
