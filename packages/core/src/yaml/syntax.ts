import { PurveyError } from "@purvey/base";
import { Composer, type CST, type Document, type ErrorCode, Lexer, LineCounter, Parser } from "yaml";

/** What a YAML file may hold. All but `bytes` count an alias as a copy of what it names. */
export const yamlLimits: Readonly<Record<"bytes" | "depth" | "values" | "characters", number>> = {
  bytes: 1024 * 1024,
  depth: 64,
  values: 50_000,
  characters: 4 * 1024 * 1024,
};

/** A parsed file whose nodes still know their offsets. Aliases are not resolved, and every scalar is text. */
export interface Syntax {
  readonly document: Document.Parsed;
  /** The file and line of an offset, such as `azure.yaml:12`. */
  placeOf(offset: number): string;
}

const fixes: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_DQ_ESCAPE: "Put text with backslashes, such as a Windows path, in single quotes.",
  BAD_SCALAR_START: "Put the value in quotes.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that contains ": " in quotes.',
};

export function yamlError(place: string, problem: string, suggestion: string): PurveyError {
  return new PurveyError("invalid_yaml", `${place}: ${problem}`, { suggestion, category: "validation" });
}

export function limitError(place: string, limit: "depth" | "values" | "characters"): PurveyError {
  const excess = limit === "depth" ? `${yamlLimits.depth} levels of nesting` : `${yamlLimits[limit]} ${limit}`;
  return new PurveyError("yaml_too_large", `${place}: The file has more than ${excess}, counting its aliases.`, {
    suggestion: "Move bulky data to a file of its own, and name that file here.",
    category: "validation",
  });
}

/** Parses the one document in `text`. `name` is what messages call the file. */
export function parseSyntax(text: string, name: string): Syntax {
  const lines = new LineCounter();
  const placeOf = (offset: number): string => `${name}:${lines.linePos(offset).line}`;
  // Go takes a lone CR for a line break. Replacing it moves no offset.
  const source = text.replace(/\r(?!\n)/g, "\n");
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
  const [document, ...others] = composer.compose(tokenize(source, lines, placeOf), true, source.length);
  if (!document) throw new Error("The YAML composer yields a document even for an empty file.");

  const [error] = document.errors;
  if (error) {
    const fix = fixes[error.code] ?? "Check the indentation and the quotes on this line and the one before it.";
    throw yamlError(placeOf(error.pos[0]), `This is not valid YAML. ${error.message}.`, fix);
  }
  const second = others.find(({ contents }) => contents && contents.range[0] < contents.range[1]);
  if (second) {
    const fix = 'Remove the "---" line, or everything after it.';
    throw yamlError(placeOf(second.range[0]), "A second YAML document starts here, and it would be ignored.", fix);
  }
  return { document, placeOf };
}

/** Feeds the parser by hand, to stop at a limit before the recursive steps that follow can run out of stack. */
function* tokenize(source: string, lines: LineCounter, placeOf: Syntax["placeOf"]): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  let remaining = yamlLimits.values * 8;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    // Besides the open collections, the stack holds the document and the current scalar.
    if (parser.stack.length > yamlLimits.depth + 2) throw limitError(placeOf(parser.offset), "depth");
    if (--remaining < 0) throw limitError(placeOf(parser.offset), "values");
  }
  yield* parser.end();
}
