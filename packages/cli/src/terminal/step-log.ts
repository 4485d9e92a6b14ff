import { plural } from "@purvey/base";
import { colors } from "./colors.ts";
import { now } from "./progress.ts";

const maxFullLines = 10_000;
const sampleLines = 20;
const sampleMs = 1000;

/**
 * Decides which of a step's messages stay in a terminal's scrollback: all of them, but for two kinds. Of a meter's
 * readings (`12%`, `13%`) only the last stays. Past 10,000 lines, the last 20 of each second stay.
 */
export class StepLog {
  latest = "";
  readonly #keep: (line: string) => void;
  #latestIsSettled = true;
  #count = 0;
  #sample: string[] = [];
  #leftOut = 0;
  #sampledAt = 0;

  constructor(keep: (line: string) => void) {
    this.#keep = keep;
  }

  get latestIsMeter(): boolean {
    return meterName(this.latest) !== undefined;
  }

  add(line: string): void {
    const meter = meterName(line);
    if (meter === undefined || meter !== meterName(this.latest)) this.settleLatest();
    this.latest = line;
    this.#latestIsSettled = false;
  }

  settleLatest(): void {
    if (this.#latestIsSettled) return;
    this.#latestIsSettled = true;
    if (++this.#count <= maxFullLines) this.#keep(this.latest);
    else if (this.#sample.push(this.latest) > sampleLines) {
      this.#sample.shift();
      this.#leftOut++;
    }
  }

  /** To be called often while the step runs. */
  catchUp(): void {
    if (now() - this.#sampledAt >= sampleMs) this.#keepSample();
  }

  flush(): void {
    this.settleLatest();
    this.#keepSample();
  }

  #keepSample(): void {
    const leftOut = plural(this.#leftOut, "line");
    if (this.#leftOut > 0) this.#keep(colors.dim(`(${leftOut} left out: redirect the output to keep them all)`));
    for (const line of this.#sample) this.#keep(line);
    [this.#sample, this.#leftOut, this.#sampledAt] = [[], 0, now()];
  }
}

/** A short line that holds a percentage or a size, less its quantities and its bar. Undefined for any other. */
function meterName(line: string): string | undefined {
  if (line.length > 300 || !/\d ?(%|[kKMG]i?B of )/.test(line)) return undefined;
  return line.replace(/(?<![\w.-])[\d.,]+ ?(%|[kKMG]?i?B\b)|[\s#=>█░]+/g, "");
}
