import { maxTimerMs } from "@purvey/base";

const defaultGraceMs = 5000;

/** The work in progress, which is given some time to finish when the extension must stop. */
export class RunningCalls {
  readonly #calls = new Set<Promise<unknown>>();
  #graceMs = defaultGraceMs;

  get graceMs(): number {
    return this.#graceMs;
  }

  track<T>(call: Promise<T>): Promise<T> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  extendGrace(milliseconds: number): void {
    this.#graceMs = Math.min(Math.max(this.#graceMs, Math.ceil(milliseconds) || 0), maxTimerMs);
  }

  /** Resolves when every call has settled or the time is up. */
  async drain(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, this.#graceMs)));
    await Promise.race([Promise.allSettled(this.#calls), timeUp]);
    clearTimeout(timer);
  }
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener("abort", () => resolve(), { once: true });
  });
}
