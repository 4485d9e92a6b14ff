import {
  forEachSecret,
  hasSecret,
  isProperties,
  own,
  type Properties,
  reveal,
  Secret,
  setOwn,
  somePart,
  unknownValue,
  type Value,
} from "./value.ts";

/** Shorter text occurs by chance too often to be searched for inside other text. */
const shortestTraceable = 4;

/** The strings inside the secret parts of a value, and the numbers that are long enough to trace. */
function secretTexts(value: Value | undefined): string[] {
  const texts: string[] = [];
  forEachSecret(value, (secret) =>
    somePart(reveal(secret), (part) => {
      if (typeof part === "string" && part !== "" && part !== unknownValue) texts.push(part);
      if (typeof part === "number" && String(part).length >= shortestTraceable) texts.push(String(part));
      return false;
    }),
  );
  return texts;
}

/**
 * Marks what a provider returned after it was given `sources` in clear. A part is secret if the part of the same name
 * in a source is, if it contains the text of a source's secret, or if `names` lists it.
 */
export function markSecrets(result: Properties, sources: Properties[], names: readonly string[] = []): Properties {
  let marked = result;
  for (const source of sources) {
    if (hasSecret(source)) marked = markCopies(markAlike(marked, source), secretTexts(source)) as Properties;
  }
  for (const name of names) {
    const value = own(marked, name);
    if (value !== undefined) marked = { ...marked, [name]: markWhole(value) };
  }
  return marked;
}

function markWhole(value: Value): Secret {
  return value instanceof Secret ? value : new Secret(reveal(value));
}

function markAlike(value: Value, source: Value | undefined): Value {
  if (!hasSecret(source)) return value;
  if (!isProperties(value) || !isProperties(source)) return markWhole(value);
  return mapMembers(value, (member, key) => markAlike(member, own(source, key)));
}

function markCopies(value: Value, texts: readonly string[]): Value {
  if (typeof value === "string") {
    const copied = texts.some((text) => (text.length < shortestTraceable ? value === text : value.includes(text)));
    return copied ? new Secret(value) : value;
  }
  if (typeof value === "number") {
    return String(value).length >= shortestTraceable && texts.includes(String(value)) ? new Secret(value) : value;
  }
  if (Array.isArray(value)) return value.map((item) => markCopies(item, texts));
  return isProperties(value) ? mapMembers(value, (member) => markCopies(member, texts)) : value;
}

function mapMembers(object: Properties, change: (member: Value, key: string) => Value): Properties {
  const result: Properties = {};
  for (const [key, member] of Object.entries(object)) setOwn(result, key, change(member, key));
  return result;
}

/** Hides, in messages, the secrets that a run has seen. */
export class Redactor {
  readonly #texts = new Set<string>();
  #longestFirst: string[] | undefined;

  learn(value: Value | undefined): void {
    for (const text of secretTexts(value)) {
      // A message may hold it quoted, as part of an address, or one line at a time.
      for (const form of [text, JSON.stringify(text).slice(1, -1), urlEncoded(text), ...text.split(/\r?\n/)]) {
        if (form.trim().length >= shortestTraceable) this.#texts.add(form);
      }
      this.#longestFirst = undefined;
    }
  }

  redact(message: string): string {
    this.#longestFirst ??= [...this.#texts].sort((a, b) => b.length - a.length);
    return this.#longestFirst.reduce((text, secret) => text.replaceAll(secret, "[secret]"), message);
  }
}

function urlEncoded(text: string): string {
  // Passing through UTF-8 mends a lone surrogate, which encodeURIComponent would throw on.
  return encodeURIComponent(Buffer.from(text).toString());
}
