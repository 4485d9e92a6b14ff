import { clip, plural } from "@purvey/base";

const maxProgressLength = 4096;

/**
 * The progress of one request. Reporting never blocks, so while the peer lags only the latest message is kept, and the
 * peer is later told how many it missed. Nothing is sent after `finish`.
 */
export class ProgressSender {
  readonly #send: (message: string) => void;
  readonly #isCongested: () => boolean;
  #held = { count: 0, latest: "" };
  #finished = false;

  constructor(send: (message: string) => void, isCongested: () => boolean) {
    this.#send = send;
    this.#isCongested = isCongested;
  }

  report(message: string): void {
    if (this.#finished) return;
    this.#held.count++;
    this.#held.latest = clip(message, maxProgressLength);
    if (!this.#isCongested()) this.#flush();
  }

  finish(): void {
    this.#flush();
    this.#finished = true;
  }

  #flush(): void {
    const { count, latest } = this.#held;
    this.#held.count = 0;
    if (count > 1) this.#send(`(${plural(count - 1, "message")} skipped)`);
    if (count > 0) this.#send(latest);
  }
}
