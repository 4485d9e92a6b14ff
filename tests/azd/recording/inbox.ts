import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { idFields } from "./recording.ts";

interface Letter {
  method: string;
  message: object;
}

/**
 * The messages that a recording expects from the live side. They may come in any order, since calls overlap, but each
 * must equal a recorded one, and the ids that pair requests with replies must pair the same messages.
 */
export class Inbox<T extends Letter> {
  readonly #awaited: Map<T, { arrived: Promise<unknown>; deliver(extra: unknown): void }> = new Map();
  readonly #pending: Set<T>;
  /** The live id for each recorded one. */
  readonly #ids = new Map<string, string>();
  readonly #failure: Promise<never>;
  #fail: (error: unknown) => void;

  constructor(expected: readonly T[]) {
    this.#pending = new Set(expected);
    for (const letter of expected) {
      const entry = {};
      entry.arrived = new Promise((resolve) => Object.assign(entry, { deliver: resolve }));
      this.#awaited.set(letter, entry);
    }
    this.#failure = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.#failure.catch(() => {});
  }

  /** Takes a live message. `extra` is what `arrivalOf` resolves to. */
  receive(method: string, message: object, extra?: unknown): void {
    const candidates = [...this.#pending].filter((letter) => letter.method === method);
    const match = candidates.find((letter) => isDeepStrictEqual(this.#asLive(letter.message, message), message));
    try {
      const nearest = candidates.find((letter) => isDeepStrictEqual(Object.keys(letter.message), Object.keys(message)));
      const recorded = match ?? nearest ?? candidates[0];
      expect(message, `${method} differs from the recording`).toEqual(
        recorded && this.#asLive(recorded.message, message),
      );
    } catch (error) {
      this.#fail(error);
      return;
    }
    this.#asLive(match.message, message, this.#ids);
    this.#pending.delete(match);
    this.#awaited.get(match).deliver(extra);
  }

  /** The live side has gone. That fails whoever waits, if anything is still to come. */
  close(): void {
    const [missing] = this.#pending;
    if (missing) this.#fail(new Error(`This never came: ${JSON.stringify(missing)}`));
  }

  arrivalOf(letter: T): Promise<unknown> {
    return this.guard(this.#awaited.get(letter).arrived);
  }

  /** Settles as `work` does, unless something unexpected has come or comes first. */
  guard<R>(work: Promise<R>): Promise<R> {
    return Promise.race([this.#failure, work]);
  }

  /** A recorded message that the player is to send, with the ids that the live side knows. */
  outgoing(message: object): object {
    return this.#asLive(message, message, this.#ids);
  }

  /** An id that has not been seen yet stands for whatever `live` has in its place, and is noted in `learned`. */
  #asLive(recorded, live, learned = new Map<string, string>()) {
    if (typeof recorded !== "object" || recorded === null || Array.isArray(recorded)) return recorded;
    const entries = Object.entries(recorded).map(([key, value]) => {
      if (key === "timestamp") return [key, live?.[key]];
      if (!idFields.includes(key)) return [key, this.#asLive(value, live?.[key], learned)];
      if (!this.#ids.has(value) && !learned.has(value)) learned.set(value, live?.[key]);
      return [key, this.#ids.get(value) ?? learned.get(value)];
    });
    return Object.fromEntries(entries);
  }
}
