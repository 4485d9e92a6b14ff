import { PurveyError } from "../errors.ts";
import type { JsonObject, JsonValue } from "../json.ts";

const maxDepth = 256;
const blanks = /[ \t\r\n]*/y;
const bareValue = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

type Container = JsonObject | JsonValue[];

/** The digits of numbers that a double would print differently, by the container and key that they were read into. */
const spellings = new WeakMap<Container, Map<string, string>>();

/** Like `JSON.parse`, but nesting is limited, and a fault gives its place in `source` and quotes none of the text. */
export function parseJson(text: string, source: string): JsonValue {
  try {
    if (fitsDepth(text)) return JSON.parse(text);
  } catch {
    // The engine's message may quote a secret and often has no position, so the reader below finds the fault.
  }
  const holder: JsonObject = {};
  parseJsonInto(holder, "value", text, source);
  return holder.value ?? null;
}

/** Parses into `holder[key]`, and remembers the digits of each number so that `formatJsonMember` loses none. */
export function parseJsonInto(holder: JsonObject, key: string, text: string, source: string): void {
  new JsonReader(text, source).readAll(holder, key);
}

/** `holder[key]` as JSON text, in which numbers that `parseJsonInto` read keep their digits unless they changed. */
export function formatJsonMember(holder: JsonObject, key: string, indent = 0): string {
  const marker = `number${Math.random().toString(36).slice(2)}:`;
  const mark = (container: Container, name: string, value: JsonValue | undefined): JsonValue | undefined => {
    const digits = typeof value === "number" ? spellings.get(container)?.get(name) : undefined;
    return digits !== undefined && Number(digits) === value ? marker + digits : value;
  };
  function markMember(this: Container, name: string, value: JsonValue): JsonValue | undefined {
    return mark(this, name, value);
  }
  const marked = JSON.stringify(mark(holder, key, holder[key]) ?? null, markMember, indent);
  return marked.replace(new RegExp(`"${marker}([^"]+)"`, "g"), "$1");
}

/** Judged from the text: parsing a few megabytes of opening brackets takes hundreds of megabytes. */
function fitsDepth(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= maxDepth; at++) {
    const sign = text[at];
    if (sign === '"') inString = !inString;
    else if (inString) at += sign === "\\" ? 1 : 0;
    else if (sign === "[" || sign === "{") depth++;
    else if (sign === "]" || sign === "}") depth--;
  }
  return depth <= maxDepth;
}

class JsonReader {
  readonly #text: string;
  readonly #source: string;
  #at = 0;

  constructor(text: string, source: string) {
    this.#text = text;
    this.#source = source;
  }

  readAll(holder: JsonObject, key: string): void {
    this.#member(holder, key, 0);
    if (this.#peek() !== undefined) this.#fail("there is more text after the value");
  }

  #member(container: Container, key: string, depth: number): void {
    const first = this.#peek();
    let value: JsonValue;
    spellings.get(container)?.delete(key);
    if (first === "{" || first === "[") {
      value = this.#container(first === "{" ? {} : [], depth + 1);
    } else if (first === '"') {
      value = this.#string();
    } else {
      const word = this.#take(bareValue) || this.#fail("expected a value");
      value = JSON.parse(word);
      // Go refuses a whole file for one such number, so it must never be stored where azd reads.
      if (typeof value === "number" && !Number.isFinite(value)) this.#fail("this number is too large");
      if (String(value) !== word) spellings.set(container, (spellings.get(container) ?? new Map()).set(key, word));
    }
    Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
  }

  #container(container: Container, depth: number): Container {
    if (depth > maxDepth) this.#fail(`it is nested more than ${maxDepth} levels deep`);
    const closer = Array.isArray(container) ? "]" : "}";
    this.#at++;
    if (this.#skip(closer)) return container;
    do {
      this.#member(container, Array.isArray(container) ? String(container.length) : this.#key(), depth);
    } while (this.#skip(","));
    return this.#skip(closer) ? container : this.#fail(`expected "," or "${closer}"`);
  }

  #key(): string {
    const key = this.#peek() === '"' ? this.#string() : this.#fail("expected a name in double quotes");
    return this.#skip(":") ? key : this.#fail('expected ":"');
  }

  #string(): string {
    const text = this.#text;
    let end = this.#at + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    try {
      const value: string = JSON.parse(text.slice(this.#at, end + 1));
      this.#at = end + 1;
      return value;
    } catch {
      return this.#fail("this string is not closed, or holds a control character or an unknown escape");
    }
  }

  #peek(): string | undefined {
    this.#take(blanks);
    return this.#text[this.#at];
  }

  #skip(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text)?.[0] ?? "";
    this.#at += match.length;
    return match;
  }

  #fail(problem: string): never {
    const lines = this.#text.slice(0, this.#at).split("\n");
    const place = `${this.#source}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new PurveyError("invalid_json", `${place}: The JSON cannot be read: ${problem}.`, {
      suggestion: "Correct it there. JSON allows no comments, and no comma after the last item.",
    });
  }
}
