import { PurveyError } from "../errors.ts";

/** Nested replacements multiply a value's length, and matching takes the product of two lengths. */
const maxWork = 16 * 1024 * 1024;

/** Applies one of the shell's operators for length, case, substring, trimming or replacement. */
export function applyOperator(operator: string, value: string, [first = "", second]: string[]): string {
  const characters = [...value];
  const [head = ""] = characters;
  const replacement = second ?? "";
  switch (operator) {
    case "length":
      return String(characters.length);
    case "^":
      return head.toUpperCase() + value.slice(head.length);
    case "^^":
      return value.toUpperCase();
    case ",":
      return head.toLowerCase() + value.slice(head.length);
    case ",,":
      return value.toLowerCase();
    case ":":
      return substring(characters, first, second).join("");
    case "#":
    case "##":
      return trimStart(characters, parsePattern(first), operator === "##").join("");
    case "%":
    case "%%":
      return trimStart(characters.reverse(), parsePattern(first).reverse(), operator === "%%")
        .reverse()
        .join("");
    case "/":
      return first ? value.replace(first, () => replacement) : value;
    case "//":
      return first ? replaceAll(value, first, replacement) : value;
    case "/#":
      return value.startsWith(first) ? replacement + value.slice(first.length) : value;
    case "/%":
      return value.endsWith(first) ? value.slice(0, value.length - first.length) + replacement : value;
    default:
      return value;
  }
}

/** As in azd, an offset or length that is not a whole number leaves the value as it is. */
function substring(characters: string[], offset: string, length: string | undefined): string[] {
  if (![offset, length ?? "0"].every((text) => /^\s*[-+]?\d+$/.test(text))) return characters;
  return characters.slice(Number(offset)).slice(0, length === undefined ? undefined : Number(length));
}

function replaceAll(value: string, search: string, replacement: string): string {
  const pieces = value.split(search);
  limitWork(pieces.length * replacement.length);
  return pieces.join(replacement);
}

type PatternPart = "*" | ((character: string) => boolean);

function parsePattern(pattern: string): PatternPart[] {
  return Array.from(pattern.matchAll(/\\(.)|\[([!^]?)([^\]]{1,256})\]|./gsu), ([text, escaped, negated, set]) => {
    if (text === "*") return "*";
    if (set === undefined) return (character: string) => text === "?" || character === (escaped ?? text);
    const ranges = [...set.matchAll(/(.)(?:-(.))?/gsu)];
    return (character: string) =>
      ranges.some(([, low = "", high = low]) => low <= character && character <= high) === !negated;
  });
}

/** Follows every possible match at once, so that no pattern can make it backtrack. */
function trimStart(characters: string[], pattern: PatternPart[], longest: boolean): string[] {
  limitWork(characters.length * pattern.length);
  let ends = [0];
  for (const part of pattern) {
    const [earliest] = ends;
    if (earliest === undefined) break;
    ends =
      part === "*"
        ? Array.from({ length: characters.length - earliest + 1 }, (_, step) => earliest + step)
        : ends.filter((end) => end < characters.length && part(characters[end] ?? "")).map((end) => end + 1);
  }
  return characters.slice(ends.at(longest ? -1 : 0));
}

function limitWork(amount: number): void {
  if (amount <= maxWork) return;
  throw new PurveyError("invalid_reference", "A variable reference trims or replaces more text than Purvey allows.", {
    suggestion: "Use a shorter pattern, or compute the value in a hook.",
    category: "validation",
  });
}
