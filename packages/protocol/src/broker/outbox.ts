/** grpc-go ends the whole stream on a larger message. */
export const maxMessageBytes: number = 4 * 1024 * 1024;

/** A queue with one reader, which the transport empties as fast as the peer takes messages. */
export class Outbox<T> implements AsyncIterable<T> {
  #waiting: T[] = [];
  #size = 0;
  #ended = false;
  #wake: (() => void) | undefined;

  /** How many messages the reader has yet to take. */
  get size(): number {
    return this.#size;
  }

  push(message: T): void {
    if (this.#ended) return;
    this.#waiting.push(message);
    this.#size++;
    this.#wake?.();
  }

  /** The reader still gets what is waiting. */
  end(): void {
    this.#ended = true;
    this.#wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T, void> {
    while (this.#size > 0 || !this.#ended) {
      if (this.#size === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
      this.#wake = undefined;
      const batch = this.#waiting;
      this.#waiting = [];
      for (const message of batch) {
        this.#size--;
        yield message;
      }
    }
  }
}
