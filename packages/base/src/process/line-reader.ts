/** A longer line is passed on in pieces. */
const maxLineLength = 4 * 1024 * 1024;

/** Cuts text that arrives in chunks into lines. A lone CR ends one too, as progress bars redraw with it. */
export class LineReader {
  readonly #onLine: (line: string) => void;
  #pending = "";
  #afterReturn = false;

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine;
  }

  write(chunk: string): void {
    const lines = (this.#afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk).split(/\r\n|[\r\n]/);
    this.#afterReturn = chunk.endsWith("\r");
    lines[0] = this.#pending + lines[0];
    this.#pending = lines.pop() ?? "";
    for (const line of lines) this.#onLine(line);
    if (this.#pending.length >= maxLineLength) this.flush();
  }

  /** Passes on an unfinished line. */
  flush(): void {
    const line = this.#pending;
    this.#pending = "";
    if (line) this.#onLine(line);
  }
}
