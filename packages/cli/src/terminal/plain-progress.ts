import { plural } from "@purvey/base";
import type { Step, StepOutcome } from "@purvey/core";
import { colors } from "./colors.ts";
import { formatElapsed, now, type Progress } from "./progress.ts";

const verdicts: Record<StepOutcome, string> = {
  done: colors.green("Done:"),
  skipped: colors.yellow("Skipped:"),
  failed: colors.red("Failed:"),
};

/** Steps for a log: a line for each thing that happens, named after its step while several are running. */
export class PlainProgress implements Progress {
  readonly #print: (line: string) => void;
  readonly #isBacklogged: () => boolean;
  readonly #running = new Map<Step, { title: string; startedAt: number }>();
  #leftOut = 0;

  constructor(print: (line: string) => void, isBacklogged: () => boolean) {
    this.#print = print;
    this.#isBacklogged = isBacklogged;
  }

  start(step: Step, title: string): void {
    this.#running.set(step, { title, startedAt: now() });
    this.#line(`${title}...`);
  }

  progress(step: Step, message: string): void {
    const label = this.#running.size > 1 ? `[${this.#running.get(step)?.title ?? ""}] ` : "";
    for (const line of message.split("\n")) {
      if (this.#isBacklogged()) this.#leftOut++;
      else this.#line(`  ${label}${line}`);
    }
  }

  finish(step: Step, outcome: StepOutcome, note: string | undefined): void {
    const running = this.#running.get(step);
    if (!running) return;
    this.#running.delete(step);
    this.#line(`${verdicts[outcome]} ${running.title} (${note ?? formatElapsed(now() - running.startedAt)})`);
  }

  clear(): void {}

  #line(line: string): void {
    if (this.#leftOut > 0) this.#print(`  (${plural(this.#leftOut, "line")} left out: the output is read too slowly)`);
    this.#leftOut = 0;
    this.#print(line);
  }
}
