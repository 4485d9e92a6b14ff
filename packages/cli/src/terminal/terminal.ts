import type { Readable } from "node:stream";
import { PurveyError } from "@purvey/base";
import type { Console, Context, ContextEvents } from "@purvey/core";
import { createContext } from "@purvey/core";
import { EventEmitter } from "eventemitter3";
import { Channel, type OutputStream } from "./channel.ts";
import { cleanText, oneLine } from "./clean-text.ts";
import { colors, withoutColors } from "./colors.ts";
import { failureText } from "./failure-text.ts";
import { PlainProgress } from "./plain-progress.ts";
import { now, type Progress } from "./progress.ts";
import { SecretMask } from "./secret-mask.ts";

export interface TerminalHost {
  readonly stdin: Readable & { isTTY?: boolean };
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  readonly env: Context["variables"];
  exit(code: number): void;
}

export interface TerminalMode {
  json?: boolean;
  printsData?: boolean;
  debug?: boolean;
}

const signalExitCodes = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

export class Terminal {
  readonly events: EventEmitter<ContextEvents> = new EventEmitter();
  readonly variables: Context["variables"];
  interruptedExitCode: number | undefined;
  readonly #host: TerminalHost;
  readonly #stdout: Channel;
  readonly #stderr: Channel;
  readonly #secrets = new SecretMask();
  readonly #abort = new AbortController();
  readonly #progress: Progress;
  #mode: TerminalMode = {};

  constructor(host: TerminalHost) {
    this.#host = host;
    this.variables = { ...host.env };
    this.#stdout = new Channel(host.stdout, this.variables);
    this.#stderr = new Channel(host.stderr, this.variables);
    this.#progress = new PlainProgress(
      (line) => this.#print(this.#narration, line),
      () => this.#narration.isBacklogged,
    );
    this.events
      .on("secret", (value) => this.#secrets.add(value))
      .on("stepStarted", (step) => this.#progress.start(step, oneLine(this.safe(step.title))))
      .on("stepProgress", (step, message) => this.#progress.progress(step, this.safe(message)))
      .on("stepFinished", (step, outcome, note) => this.#progress.finish(step, outcome, note && this.safe(note)))
      .on("notice", (message) => this.#print(this.#narration, this.safe(message)))
      .on("warning", (message, suggestion) => {
        const text = `${colors.yellow("WARNING:")} ${message}${suggestion ? `\n  ${suggestion}` : ""}`;
        this.#print(this.#stderr, this.safe(text));
      })
      .on("debug", (message) => {
        if (this.#mode.debug) this.#print(this.#stderr, this.safe(`[debug ${Math.round(now())} ms] ${message}`));
      });
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  get columns(): number {
    return this.#stdout.stream.columns || 100;
  }

  get #narration(): Channel {
    return this.#mode.json || this.#mode.printsData ? this.#stderr : this.#stdout;
  }

  configure(mode: TerminalMode): void {
    this.#mode = mode;
  }

  console(_mayPrompt: boolean): Console {
    return createContext({ cwd: "/", variables: {} }).console;
  }

  mask(text: string): string {
    return this.#secrets.apply(text);
  }

  safe(text: string): string {
    return this.mask(cleanText(text));
  }

  result(text: string): void {
    this.#print(this.#mode.json ? this.#stderr : this.#stdout, this.safe(text));
  }

  raw(text: string): void {
    this.#stdout.write(text);
  }

  async showFailure(error: unknown): Promise<void> {
    this.#print(this.#stderr, this.safe(failureText(error, this.#mode.debug ?? false)));
  }

  interrupt(signal: keyof typeof signalExitCodes): void {
    if (this.interruptedExitCode) this.#host.exit(this.interruptedExitCode);
    this.interruptedExitCode = signalExitCodes[signal];
    this.#abort.abort(new PurveyError("cancelled", "The command was interrupted.", { category: "user" }));
  }

  async flush(): Promise<boolean> {
    const [failure] = await Promise.all([this.#stdout.flush(), this.#stderr.flush()]);
    return !failure;
  }

  close(): void {
    this.#progress.clear();
  }

  #print(channel: Channel, text: string): void {
    const data = { message: `${withoutColors(text)}\n` };
    const json = this.#mode.json && JSON.stringify({ type: "consoleMessage", timestamp: new Date(), data });
    channel.write(`${json || channel.render(text)}\n`);
  }
}
