import type { Context } from "@purvey/core";
import { Channel, maxBacklog, type OutputStream } from "./channel.ts";
import { withoutColors } from "./colors.ts";
import { LiveProgress } from "./live-progress.ts";
import { PlainProgress } from "./plain-progress.ts";
import type { Progress } from "./progress.ts";

export interface ScreenMode {
  /** stdout is for one JSON result, and every message is a line of JSON on stderr. */
  json?: boolean;
  /** stdout is for the result alone. */
  printsData?: boolean;
}

/** Sends each kind of text to its stream, and keeps it clear of the live lines and of whoever holds the terminal. */
export class Screen {
  readonly stdout: Channel;
  readonly stderr: Channel;
  /** Set before the first step starts. */
  mode: ScreenMode = {};
  #progress: Progress | undefined;
  #held: { writes: [Channel, string][]; length: number } | undefined;

  constructor(streams: { stdout: OutputStream; stderr: OutputStream }, variables: Context["variables"]) {
    this.stdout = new Channel(() => streams.stdout, variables);
    this.stderr = new Channel(() => streams.stderr, variables);
  }

  /** Where steps and notices go. */
  get narration(): Channel {
    return this.mode.json || this.mode.printsData ? this.stderr : this.stdout;
  }

  get progress(): Progress {
    const channel = this.narration;
    this.#progress ??=
      channel.isTerminal && !this.mode.json
        ? new LiveProgress(channel, () => this.#held !== undefined)
        : new PlainProgress(
            (line) => this.print(channel, line),
            () => channel.isBacklogged || (this.#held?.length ?? 0) > maxBacklog,
          );
    return this.#progress;
  }

  /** Writes a message, which must be clean and masked already. */
  print(channel: Channel, text: string): void {
    if (!this.mode.json) {
      this.write(channel, `${channel.render(text)}\n`);
      return;
    }
    this.printData({ message: `${withoutColors(text)}\n` });
  }

  /** Writes one of the lines of JSON that azd's messages are with `-o json`. Its text must be clean and masked. */
  printData(data: unknown): void {
    this.write(this.stderr, `${JSON.stringify({ type: "consoleMessage", timestamp: new Date(), data })}\n`);
  }

  write(channel: Channel, text: string): void {
    if (this.#held) {
      this.#held.writes.push([channel, text]);
      this.#held.length += text.length;
      return;
    }
    this.#progress?.clear();
    channel.write(text);
  }

  /** Takes the live lines away, and keeps all output back until `release`. */
  hold(): void {
    this.release();
    this.#held = { writes: [], length: 0 };
  }

  /** Writes all that is waiting. The live lines return with their next frame. */
  release(): void {
    const writes = this.#held?.writes ?? [];
    this.#held = undefined;
    this.#progress?.clear();
    for (const [channel, text] of writes) channel.write(text);
  }
}
