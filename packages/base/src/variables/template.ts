import { PurveyError } from "../errors.ts";

/** Text with `${…}` references in it, parsed. */
export type Template = (string | Reference)[];

export interface Reference {
  name: string;
  /** What follows the name, such as `:-` or `##`. Empty for a plain reference, and `length` for `${#NAME}`. */
  operator: string;
  operands: Template[];
}

/** Sequences that stand for other text. */
export type Escapes = readonly (readonly [written: string, meant: string])[];

const maxNesting = 32;
const namePattern = /[\p{L}\p{Nd}_]+/uy;
const operatorPattern = /:[-=?+]?|=|\^\^?|,,?|##?|%%?|\/[/#%]?/y;
const replacementEscapes: Escapes = [
  ["\\/", "/"],
  ["\\\\", "\\"],
];

/** Throws `invalid_reference` for a `${` that does not begin a reference. `escapes` apply outside references. */
export function parseTemplate(text: string, escapes: Escapes): Template {
  let position = 0;

  function readUntil(stops: string, known: Escapes, depth: number): Template {
    const parts: Template = [];
    let literal = "";
    while (position < text.length && !stops.includes(text.charAt(position))) {
      const escaped = known.find(([written]) => text.startsWith(written, position));
      if (escaped) {
        literal += escaped[1];
        position += escaped[0].length;
      } else if (text.startsWith("${", position)) {
        parts.push(literal, readReference(depth + 1));
        literal = "";
      } else {
        literal += text.charAt(position++);
      }
    }
    return [...parts, literal];
  }

  function readReference(depth: number): Reference {
    const start = position;
    const refuse = (problem: string): PurveyError =>
      new PurveyError("invalid_reference", `The variable reference at character ${start + 1} ${problem}.`, {
        suggestion: "Write ${NAME} or ${NAME:-default}, or $${ for the text ${ itself.",
        category: "validation",
      });
    if (depth > maxNesting) throw refuse(`is nested more than ${maxNesting} deep`);

    position += 2;
    const wantsLength = skip("#");
    const name = match(namePattern);
    if (!name) throw refuse("has no name");
    const operator = wantsLength ? "length" : match(operatorPattern);
    const operands = readOperands(operator, depth);
    if (skip("}")) return { name, operator, operands };
    throw refuse(position < text.length ? `has "${text.charAt(position)}" after "${name}"` : 'has no closing "}"');
  }

  function readOperands(operator: string, depth: number): Template[] {
    if (!/^[:=#%/]/.test(operator)) return [];
    const separator = operator.startsWith("/") ? "/" : operator === ":" ? ":" : "";
    const known = separator === "/" ? replacementEscapes : [];
    const first = readUntil(`${separator}}`, known, depth);
    return separator && skip(separator) ? [first, readUntil("}", known, depth)] : [first];
  }

  function skip(character: string): boolean {
    if (text[position] !== character) return false;
    position++;
    return true;
  }

  function match(pattern: RegExp): string {
    pattern.lastIndex = position;
    const found = pattern.exec(text)?.[0] ?? "";
    position += found.length;
    return found;
  }

  return readUntil("", escapes, 0);
}

/** Every name that a template mentions, those in defaults included. */
export function namesIn(template: Template): string[] {
  return template.flatMap((part) => (typeof part === "string" ? [] : [part.name, ...part.operands.flatMap(namesIn)]));
}
