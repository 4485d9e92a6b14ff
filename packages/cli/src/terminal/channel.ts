import type { Writable } from "node:stream";
import { writerFor } from "@purvey/base/streams";
import type { Context } from "@purvey/core";
import { paint, withoutColors } from "./colors.ts";

export type OutputStream = Writable & { isTTY?: boolean; columns?: number; rows?: number };

export const maxBacklog: number = 8 * 1024 * 1024;

/** stdout or stderr. Once its reader has gone, writing does nothing, so that work in progress can finish. */
export class Channel {
  readonly #open: () => OutputStream;
  readonly #variables: Context["variables"];
  #stream: OutputStream | undefined;
  #write: ((text: string) => void) | undefined;
  #isTerminal: boolean | undefined;
  #hasColor: boolean | undefined;
  #failure: NodeJS.ErrnoException | undefined;

  /** Node makes a standard stream on first use, which takes time that a quiet command can save. */
  constructor(open: () => OutputStream, variables: Context["variables"]) {
    this.#open = open;
    this.#variables = variables;
  }

  get stream(): OutputStream {
    this.#stream ??= this.#open().on("error", (error) => {
      this.#failure ??= error;
    });
    return this.#stream;
  }

  /** Whether it is a terminal that can move its cursor. */
  get isTerminal(): boolean {
    this.#isTerminal ??= this.stream.isTTY === true && this.#variables.TERM !== "dumb";
    return this.#isTerminal;
  }

  /** Whether the reader is so far behind that what can be left out should be. */
  get isBacklogged(): boolean {
    return this.stream.writableLength > maxBacklog;
  }

  /** Text with its colour marks made into what this stream should get. */
  render(text: string): string {
    if (this.#hasColor === undefined) {
      const { NO_COLOR, FORCE_COLOR } = this.#variables;
      this.#hasColor = !NO_COLOR && (FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : this.isTerminal);
    }
    return this.#hasColor ? paint(text) : withoutColors(text);
  }

  write(text: string): void {
    if (this.#failure || text === "") return;
    this.#write ??= writerFor(this.stream);
    try {
      this.#write(text);
    } catch (error) {
      this.#failure = error as NodeJS.ErrnoException;
    }
  }

  /** Waits until all is written. Resolves to the failure that lost some of it, unless that was the reader leaving. */
  async flush(): Promise<Error | undefined> {
    if (!this.#failure && this.#stream?.writableLength) await new Promise((done) => this.stream.write("", done));
    // A stream reports its failure on the next tick.
    await new Promise((done) => process.nextTick(done));
    return /^(ENOSPC|EDQUOT|EFBIG)$/.test(this.#failure?.code ?? "") ? this.#failure : undefined;
  }
}
