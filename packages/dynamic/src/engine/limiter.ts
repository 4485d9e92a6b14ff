/** Hands out a fixed number of slots, first come first served. */
export class Limiter {
  readonly #size: number;
  #free: number;
  #waiting: (() => void)[] = [];
  #next = 0;
  readonly #waitingForAll: (() => void)[] = [];

  constructor(size: number) {
    this.#size = size;
    this.#free = size;
  }

  /** Undefined if a slot was free. */
  acquire(): Promise<void> | undefined {
    if (this.#free === 0 || this.#waitingForAll.length > 0) return new Promise((wake) => this.#waiting.push(wake));
    this.#free--;
    return undefined;
  }

  release(count = 1): void {
    this.#free += count;
    if (this.#waitingForAll.length > 0) {
      if (this.#free < this.#size) return;
      this.#free = 0;
      this.#waitingForAll.shift()?.();
    }
    for (; this.#free > 0 && this.#next < this.#waiting.length; this.#free--) this.#waiting[this.#next++]?.();
    if (this.#next > 0 && this.#next === this.#waiting.length) [this.#waiting, this.#next] = [[], 0];
  }

  /** For the holder of a slot: runs `work` while no other holder runs, and then lets it go on with its slot. */
  async alone<T>(work: () => Promise<T>): Promise<T> {
    await new Promise<void>((wake) => {
      this.#waitingForAll.push(wake);
      this.release();
    });
    try {
      return await work();
    } finally {
      this.release(this.#size - 1);
    }
  }
}
