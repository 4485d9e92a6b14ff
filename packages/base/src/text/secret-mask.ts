import { cleanText } from "./clean-text.ts";

const replacement = "***";
/** Masking a shorter secret inside other words would garble them, and give it away. */
const anchorLength = 4;
/** Of a secret with several lines, shorter lines such as `}` are not secrets by themselves. */
const minLineLength = 8;

/** Hides every announced secret in a text, in time that does not grow with the number of secrets. */
export class SecretMask {
  /** The lengths of the secrets that start with each anchor. */
  readonly #lengths = new Map<string, Set<number>>();
  readonly #secrets = new Set<string>();
  #hasShort = false;

  /** Also covers the forms in which a secret tends to be printed: line by line, in JSON and in a URL. */
  add(secret: string): void {
    const clean = cleanText(secret).trim();
    const lines = clean.split("\n").map((line) => line.trim());
    const inJson = JSON.stringify(secret).slice(1, -1);
    const inUrl = encodeURIComponent(Buffer.from(secret).toString());
    if (clean === "") return;
    for (const form of [secret, clean, inJson, inUrl, ...lines.filter((line) => line.length >= minLineLength)]) {
      this.#secrets.add(form);
      const anchor = form.slice(0, anchorLength);
      if (form.length < anchorLength) this.#hasShort = true;
      else this.#lengths.set(anchor, (this.#lengths.get(anchor) ?? new Set<number>()).add(form.length));
    }
  }

  apply(text: string): string {
    if (this.#secrets.size === 0) return text;
    let masked = "";
    let shownFrom = 0;
    for (let start = 0; start <= text.length - anchorLength; start++) {
      for (const length of this.#lengths.get(text.slice(start, start + anchorLength)) ?? []) {
        const end = start + length;
        if (end <= shownFrom || end > text.length || !this.#secrets.has(text.slice(start, end))) continue;
        // Secrets that overlap are hidden as one.
        if (start >= shownFrom) masked += text.slice(shownFrom, start) + replacement;
        shownFrom = end;
      }
    }
    masked += text.slice(shownFrom);
    if (!this.#hasShort) return masked;
    const maskWord = (word: string): string => (this.#secrets.has(word) ? replacement : word);
    return masked.replace(/[^\s"'=:,\ufdd0-\ufdef]+/g, maskWord).replace(/\w+/g, maskWord);
  }
}
