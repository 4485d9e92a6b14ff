import { setMaxListeners } from "node:events";
import { PurveyError } from "@purvey/base";
import { now } from "./progress.ts";

const exitCodes = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

export interface InterruptOptions {
  /** A second Ctrl-C this soon is the first one again. npm passes on a signal that its child has had already. */
  echoMs: number;
  /** Called for a first Ctrl-C. */
  onStopping(): void;
  exit(code: number): void;
}

/** Turns signals into an aborted `signal`, so that a command unwinds. Only a second Ctrl-C ends it at once. */
export class Interrupts {
  /** What the process should exit with, once it has been interrupted. */
  exitCode: number | undefined;
  readonly #options: InterruptOptions;
  readonly #controller = new AbortController();
  #interruptedAt = 0;
  #deferrals = 0;
  #deferred = false;

  constructor(options: InterruptOptions) {
    this.#options = options;
    // Any number of parallel layers and requests may listen.
    setMaxListeners(0, this.signal);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  receive(name: keyof typeof exitCodes): void {
    if (name === "SIGINT" && this.#deferrals > 0) this.#deferred = true;
    else if (!this.signal.aborted) {
      if (name === "SIGINT") this.#options.onStopping();
      this.abort(name);
    } else if (name === "SIGINT" && now() - this.#interruptedAt >= this.#options.echoMs) {
      this.#options.exit(exitCodes.SIGINT);
    }
  }

  /** Aborts as a first signal does, without a word. */
  abort(name?: keyof typeof exitCodes): void {
    if (this.signal.aborted) return;
    this.exitCode = name && exitCodes[name];
    this.#interruptedAt = now();
    this.#controller.abort(new PurveyError("cancelled", "The command was interrupted.", { category: "user" }));
  }

  /** Leaves Ctrl-C to a child that has the terminal, such as a REPL. It counts here once the child has ended. */
  async deferDuring<T>(use: () => Promise<T>): Promise<T> {
    this.#deferrals++;
    try {
      return await use();
    } finally {
      if (--this.#deferrals === 0 && this.#deferred) this.abort("SIGINT");
    }
  }
}
