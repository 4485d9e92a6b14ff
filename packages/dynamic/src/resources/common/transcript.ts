import type { dynamic } from "@purvey/dynamic";

type Stream = "stdout" | "stderr";

/** In characters. What is kept goes into state, which every run reads. */
const maxKept = 1_000_000;
const tailLines = 10;

/** Shows what a command prints, and keeps its stdout. It logs whole lines, as half a secret could not be masked. */
export class Transcript {
  readonly #log: dynamic.Logger;
  readonly #hideStdout: boolean;
  readonly #unfinished = { stdout: "", stderr: "" };
  readonly #tail: string[] = [];
  #stdout: string | undefined = "";

  constructor(log: dynamic.Logger, hideStdout = false) {
    this.#log = log;
    this.#hideStdout = hideStdout;
  }

  write(text: string, stream: Stream): void {
    if (stream === "stdout" && this.#stdout !== undefined) {
      this.#stdout = this.#stdout.length + text.length > maxKept ? undefined : this.#stdout + text;
    }
    if (stream === "stdout" && this.#hideStdout) return;
    const [first = "", ...rest] = text.split(/[\r\n]/);
    const begun = this.#unfinished[stream];
    const lines = [begun.length > maxKept ? begun : begun + first, ...rest];
    this.#unfinished[stream] = lines.pop() ?? "";
    for (const line of lines) this.#show(line);
  }

  /** `stdout` is without its last line break, and undefined if it was too long. */
  end(): { stdout: string | undefined; lastLines: string } {
    for (const line of Object.values(this.#unfinished)) this.#show(line);
    return { stdout: this.#stdout?.replace(/\r?\n$/, ""), lastLines: this.#tail.join("\n") };
  }

  #show(line: string): void {
    if (line.trim() === "") return;
    const shown = line.length > maxKept ? "(a line that is too long to show)" : line;
    this.#log.info(shown);
    if (this.#tail.push(shown) > tailLines) this.#tail.shift();
  }
}
