import type { Writable } from "node:stream";
import type { Context } from "@purvey/core";
import { paint, withoutColors } from "./colors.ts";

export type OutputStream = Writable & { isTTY?: boolean; columns?: number; rows?: number };

const maxBacklog = 8 * 1024 * 1024;

/** stdout or stderr. Once its reader has gone, writing does nothing, so that work in progress can finish. */
export class Channel {
  readonly stream: OutputStream;
  /** Whether it is a terminal that can move its cursor. */
  readonly isTerminal: boolean;
  readonly hasColor: boolean;
  #failure: NodeJS.ErrnoException | undefined;

  constructor(stream: OutputStream, variables: Context["variables"]) {
    const { NO_COLOR, FORCE_COLOR, TERM } = variables;
    this.stream = stream;
    this.isTerminal = stream.isTTY === true && TERM !== "dumb";
    this.hasColor = !NO_COLOR && (FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : this.isTerminal);
    stream.on("error", (error) => {
      this.#failure ??= error;
    });
  }

  /** Whether the reader is so far behind that what can be left out should be. */
  get isBacklogged(): boolean {
    return this.stream.writableLength > maxBacklog;
  }

  /** Text with its colour marks made into what this stream should get. */
  render(text: string): string {
    return this.hasColor ? paint(text) : withoutColors(text);
  }

  write(text: string): void {
    if (!this.#failure && text !== "") this.stream.write(text);
  }

  /** Waits until all is written. Resolves to the failure that lost some of it, unless that was the reader leaving. */
  async flush(): Promise<Error | undefined> {
    if (!this.#failure && this.stream.writableLength > 0) await new Promise((done) => this.stream.write("", done));
    // A stream reports its failure on the next tick.
    await new Promise((done) => process.nextTick(done));
    return /^(ENOSPC|EDQUOT|EFBIG)$/.test(this.#failure?.code ?? "") ? this.#failure : undefined;
  }
}
