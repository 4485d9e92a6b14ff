import { clip, PurveyError } from "@purvey/base";
import { cleanText } from "@purvey/base/text";
import { type Call, carriesProgress } from "@purvey/protocol";
import type { Awaitable } from "../call-context.ts";
import type { HostClient } from "../client/host-client.ts";
import { AzdNotices } from "./azd-notices.ts";
import { stackOf, withPlace } from "./faults.ts";
import { knownSecrets } from "./known-secrets.ts";
import type { Exchange } from "./registration.ts";
import type { Runtime } from "./runtime.ts";
import type { Session } from "./session.ts";

export interface Peer {
  runtime: Runtime;
  client: HostClient;
  session: Session | undefined;
}

const maxTextLength = 10_000;

/** Answers one request. Whatever `run` has to tell the user reaches the host before the reply does. */
export async function runExchange<T>(
  { runtime, client, session }: Peer,
  method: string,
  call: Call,
  run: (exchange: Exchange) => Awaitable<T>,
): Promise<T> {
  const notices = new AzdNotices(runtime, carriesProgress(method) ? call.progress : undefined);
  let textSent: Promise<unknown> | undefined;

  function warn(text: string, advice = ""): void {
    const [message = "", suggestion] = [text, advice].map((part) => clip(masked(part), maxTextLength));
    // The host answers in order, so the last answer stands for all. One that has gone cannot be warned.
    if (session) textSent = session.request("warn", { message, suggestion }).catch(() => {});
    else notices.warn(message, suggestion);
  }

  function inform(text: string): void {
    const message = clip(masked(text), maxTextLength);
    if (session) textSent = session.request("inform", { message }).catch(() => {});
    else notices.inform(message);
  }

  // azd prints progress as it comes, escapes and all.
  const progress = (message: string): void => call.progress(masked(session ? message : cleanText(String(message))));

  try {
    return await run({
      id: call.id,
      session,
      show: (lines) => notices.show(lines),
      context: { client, host: session ? "purvey" : "azd", signal: call.signal, progress, inform, warn },
    });
  } catch (error) {
    if (error instanceof Error) runtime.onError?.(error);
    // Only the message crosses the wire. The host shows the extension's output with --debug.
    if (error instanceof Error && !PurveyError.is(error)) runtime.stderr(masked(`${stackOf(error)}\n`));
    throw maskedError(withPlace(error));
  } finally {
    await (session ? textSent : notices.flush());
  }
}

function masked(text: string): string {
  return knownSecrets.apply(String(text));
}

function maskedError(thrown: unknown): unknown {
  const error = PurveyError.from(thrown);
  const message = masked(error.message);
  return message === error.message ? thrown : error.withMessage(message);
}
