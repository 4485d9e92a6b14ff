import { type Options, transform } from "sucrase";

/** A letter that no program uses. It marks places in the source that must be found again after Sucrase. */
const mark = "\u{1d25}";

const opening = /^(export\s+)?(namespace|module)\s+[\w$.]+\s*(\{|$)/;

/** Sucrase drops a namespace without a word, whatever it holds. */
export function mayHaveNamespace(source: string): boolean {
  return new RegExp(opening, "m").test(source);
}

/** Strips types, and turns import statements into calls of `__load`. Every line stays where it was. */
export function toCommonJs(path: string, source: string, isTypeScript: boolean, synchronous: boolean): string {
  // The author's calls of `require` must be told from those that Sucrase writes.
  let marked = source.replace(/(?<!\bimport\s+[\w$]+\s*=\s*)\brequire(?=\(')/g, `require${mark}`);
  // Without its cast, the object in `() => <T>{ a: 1 }` would be read as a block. It needs something before it.
  if (isTypeScript) marked = marked.replace(/=>(?=\s*<[^()=]{1,300}?>\s*\{)/g, `=>${mark}||`);
  let code = runSucrase(path, marked, {
    transforms: isTypeScript ? ["typescript", "imports"] : ["imports"],
    disableESTransforms: !(isTypeScript && initializerReadsParameter(source)),
  });
  if (isTypeScript) refuseNamespaces(path, source, code);
  // Of `export const a = 1, b = 2` Sucrase exports only the first, so the rest is made an export and run through again.
  const firstOfSeveral = /(; exports\.([\w$]+) = \2)(\s*),/g;
  while (code.search(firstOfSeveral) !== -1 && /\bexport\s+(const|let|var)\b/.test(source)) {
    const split = code.replace(firstOfSeveral, "$1;$3 export let ");
    code = runSucrase(path, split, { transforms: ["imports"], disableESTransforms: true });
  }
  const load = synchronous ? "__load('" : "await __load('";
  return mendInterop(code)
    .replace(/\brequire\('/g, load)
    .replaceAll(`require${mark}`, "require")
    .replace(new RegExp(`${mark}\\|\\|(\\s*<)?`, "g"), (_all, castInText) => castInText ?? "0||");
}

/** Has Sucrase's helpers see a CommonJS module the way `import()` does. */
function mendInterop(code: string): string {
  return code
    .replace("function _interopRequireWildcard(obj) {", "$& return __namespace(obj);")
    .replace("function _createNamedExportFrom(obj, localName, importedName) {", "$& obj = __namespace(obj);");
}

function runSucrase(path: string, source: string, options: Options): string {
  try {
    return transform(source, { ...options, preserveDynamicImport: true }).code;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number } };
    throw syntaxError(path, loc?.line ?? 1, `${message.replace(/ \(\d+:\d+\)$/, "")}.`);
  }
}

/** Sucrase drops a namespace as if it held only types, and any resource that it declares would then be deleted. */
function refuseNamespaces(path: string, source: string, code: string): void {
  if (!mayHaveNamespace(source)) return;
  const holdsCode =
    /(^|\{)\s*((export\s+)?(const|let|var|class|abstract|function|async|enum|new|for|if|import)\s+[\w$({[]|[\w$.]+\((?!.*\)\s*:).*\);?\s*\}?$)/;
  const compiled = code.split("\n");
  let start: number | undefined;
  for (const [index, line] of source.split("\n").entries()) {
    // The same words in a comment or a string are still there afterwards.
    const wasDropped = !compiled[index]?.includes(line.trim());
    if (wasDropped && opening.test(line)) start = index;
    else if (/^\S/.test(line) && !line.startsWith("{")) start = undefined;
    if (start !== undefined && wasDropped && holdsCode.test(line)) {
      throw syntaxError(path, start + 1, "This namespace holds code.");
    }
  }
}

/**
 * Native class fields are what turns `readonly url: Output<string>` into an Output. But they are set before parameter
 * properties, so a file with `client = connect(this.url)` needs TypeScript's older way of compiling them.
 */
export function initializerReadsParameter(source: string): boolean {
  const parameters = source.matchAll(/[(,]\s*(?:(?:private|protected|public|readonly)\s+)+(\w+)/g);
  return [...parameters].some(([, name]) =>
    new RegExp(
      // The initializer goes on for as long as the lines are indented further.
      `^([ \\t]+)(?![ \\t]|const |let |var )(?:[a-z]+ )*#?\\w+[?!]?(?::[^=\\n]+)? =(?![=>]|.*=>)(?:.*\\n\\1(?=[ \\t]))*.*\\bthis\\.${name}\\b`,
      "m",
    ).test(source),
  );
}

/** An error whose stack trace has the one frame that the author should look at. */
export function syntaxError(path: string, line: number, message: string): SyntaxError {
  const error = new SyntaxError(message);
  error.stack = `SyntaxError: ${message}\n    at ${path}:${line}:1`;
  return error;
}
