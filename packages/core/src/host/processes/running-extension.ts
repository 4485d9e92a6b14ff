import { PurveyError, settlesWithin, whenAborted } from "@purvey/base";
import { describeExit, type ProcessExit, type ProcessOptions, type RunningProcess } from "@purvey/base/process";
import type { Broker, Envelope, Method, ReplyOf, RequestInit, RequestOptions } from "@purvey/protocol";
import type { Peer } from "../peer.ts";

/** How long a cancelled request gets to stop, unless the extension asks for more. */
const cancelGraceMs = 5000;
/** How long a process gets to leave once its streams have ended. */
const exitGraceMs = 2000;
/** After this long without an answer to a ping, the user is told why nothing is happening. */
const silenceMs = 15_000;

/** An extension's process in listen mode. Its failures are reported with its id and its last output. */
export class RunningExtension {
  readonly peer: Peer;
  /** Gets each line that the process prints while it is set. */
  onOutput: ((line: string) => void) | undefined;
  readonly #process: RunningProcess;
  readonly #ready: Promise<void>;
  #isReady = false;
  #isUnresponsive = false;
  #stopping: Promise<void> | undefined;

  constructor(peer: Peer, launch: (onLine: NonNullable<ProcessOptions["onLine"]>) => RunningProcess) {
    this.peer = peer;
    this.#ready = new Promise((resolve) => peer.events.once("ready", resolve));
    peer.events.once("ready", () => {
      this.#isReady = true;
      void this.#watch();
    });
    this.#process = launch((line) => {
      peer.context.events.emit("debug", `[${this.id}] ${line}`);
      this.onOutput?.(line);
    });
    // A program that it started may hold the connection open, so the streams would not end by themselves.
    const close = (): void => peer.close();
    this.#process.exited.then(close, close);
  }

  get id(): string {
    return this.peer.extension.id;
  }

  /** Resolves once the extension has registered all it has. Otherwise stops it, and rejects with the reason. */
  async untilReady(timeoutMs: number): Promise<void> {
    const { signal } = this.peer.context;
    try {
      const outcome = Promise.race([this.#ready, this.#process.exited]);
      const inTime = await settlesWithin(outcome, timeoutMs, signal);
      if (this.#isReady) return;
      signal.throwIfAborted();
      if (inTime)
        throw this.#exitError(
          await this.#process.exited.catch((error) => this.#notStarted(error)),
          "before it was ready",
        );
      const suggestion = "If it is only slow to start, set AZD_EXT_TIMEOUT to a number of seconds.";
      const message = `Extension "${this.id}" was not ready after ${timeoutMs / 1000} s.`;
      throw this.#withOutput("extension_timeout", message, suggestion);
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** When `signal` aborts, the extension is told and has a moment to answer. A success in that time still counts. */
  async request<E extends Envelope, M extends Method<E>>(
    broker: Broker<E>,
    method: M,
    body: RequestInit<E, M>,
    { id = broker.nextRequestId(), signal = this.peer.context.signal, progress, onReply }: RequestOptions = {},
  ): Promise<ReplyOf<E, M>> {
    signal.throwIfAborted();
    const reply = broker.request(method, body, { id, progress, onReply });
    const forget = whenAborted(signal, () => void this.#cancel(broker, id, reply));
    try {
      return await reply;
    } catch (error) {
      signal.throwIfAborted();
      throw await this.#explain(PurveyError.from(error), method);
    } finally {
      forget();
    }
  }

  /** Asks it to leave, gives it a moment, then kills it with all that it started. Safe to repeat. */
  stop(): Promise<void> {
    this.#stopping ??= (async () => {
      this.peer.endStreams();
      if (this.#isReady && !this.#isUnresponsive) await settlesWithin(this.#process.exited, exitGraceMs);
      await this.#process.stop({ graceMs: this.#isUnresponsive ? 0 : 500 });
      this.peer.close();
    })();
    return this.#stopping;
  }

  async #cancel<E extends Envelope>(broker: Broker<E>, requestId: string, reply: Promise<unknown>): Promise<void> {
    const session = this.peer.find("session", "session");
    // Ending the stream is all that an extension made for azd understands.
    if (!session) return broker.close();
    let extraMs = 0;
    session.broker.request("cancel", { requestId }).then(
      ({ graceMs }) => {
        extraMs = graceMs - cancelGraceMs;
      },
      () => {},
    );
    if (await settlesWithin(reply, cancelGraceMs)) return;
    if (extraMs > 0) {
      this.peer.context.events.emit("notice", `Waiting for extension "${this.id}" to stop safely.`);
      if (await settlesWithin(reply, extraMs)) return;
    }
    this.#isUnresponsive = true;
    broker.close();
  }

  /** A blocked event loop looks like a hang, and providers do block theirs, so silence is only reported. */
  async #watch(): Promise<void> {
    const closed = new Promise((resolve) => this.peer.events.once("close", () => resolve(undefined)));
    while (!(await settlesWithin(closed, silenceMs))) {
      const answered = Promise.race([this.peer.ping(), closed]);
      if (await settlesWithin(answered, silenceMs)) continue;
      const suggestion = "It may be busy with work that blocks it. Press Ctrl-C to stop it.";
      this.peer.context.events.emit("warning", `Extension "${this.id}" has stopped responding.`, suggestion);
      await answered;
    }
  }

  async #explain(error: PurveyError, method: string): Promise<PurveyError> {
    if (error.code === "invalid_reply") return this.#withOutput(error.code, error.message);
    if (error.code !== "stream_closed") return error;
    // Where we ended the stream over what was sent on it, the exit that follows explains nothing.
    const isOurDoing = ["invalid_reply", "resource_exhausted"].some((code) => PurveyError.is(error.cause, code));
    if (isOurDoing) return this.#withOutput("invalid_reply", error.message);
    if (await settlesWithin(this.#process.exited, 1000))
      return this.#exitError(await this.#process.exited, `during "${method}"`);
    return this.#withOutput(error.code, error.message);
  }

  #exitError(exit: ProcessExit, when: string): PurveyError {
    const { reportedError } = this.peer;
    const problem = `Extension "${this.id}" ${describeExit(exit)} ${when}`;
    const exited = this.#withOutput("extension_exited", `${problem}.`);
    if (!reportedError) return exited;
    // The code is the extension's own, so only the cause tells a caller that the process is gone.
    const { code, message, ...details } = reportedError;
    return new PurveyError(code, `${problem}: ${message}`, { ...details, cause: exited });
  }

  #notStarted(error: unknown): never {
    const suggestion = `Install it again with "purvey extension install ${this.id} --force".`;
    const message = `Extension "${this.id}" could not be started. ${PurveyError.from(error).message}`;
    throw this.#withOutput("extension_not_started", message, suggestion);
  }

  #withOutput(code: string, message: string, suggestion?: string): PurveyError {
    const output = this.#process.lastOutput().replace(/^(?=.)/gm, "  ");
    return new PurveyError(code, output ? `${message} Its last output:\n${output}` : message, {
      suggestion:
        suggestion ??
        "This is a fault in the extension. Run again with --debug to see all that passed between it and Purvey.",
    });
  }
}
