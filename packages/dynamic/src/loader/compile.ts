import { runInThisContext } from "node:vm";
import { PurveyError } from "@purvey/base";
import { initSync, parse } from "es-module-lexer";
import { findCompiler, lower } from "./project-compiler.ts";
import { initializerReadsParameter, mayHaveNamespace, syntaxError, toCommonJs } from "./to-commonjs.ts";

/** What a compiled file can see, besides the globals. */
export interface ModuleScope {
  module: { exports: unknown };
  exports: unknown;
  require: unknown;
  __filename: string;
  __dirname: string;
  __meta: object;
  /** Serves an import statement, and resolves to what `require` would give. */
  __load(specifier: string): unknown;
  /** Serves `import()`. */
  __import(specifier: string): Promise<unknown>;
  /** What `import * as` makes of a module's exports. */
  __namespace(exports: unknown): unknown;
  /** Receives a getter for each top-level class, exported or not. */
  __classes(getters: (() => unknown)[]): void;
}

const scopeNames = "module,exports,require,__filename,__dirname,__meta,__load,__import,__namespace,__classes";

const decorator = /(^|[(,]|\{ |\bexport)[ \t]*@[A-Za-z_$][\w$.]*[\s(]/m;

export interface Compiled {
  run(scope: ModuleScope): unknown;
  /** For each line of a stack trace the line of the file, counting from 0. Absent if they are the same. */
  sourceLines?: number[];
}

/**
 * Turns TypeScript, an ES module or CommonJS into a function. Unless `synchronous`, the function is async, which allows
 * top-level await and imports that use it.
 */
export function compile(path: string, text: string, synchronous: boolean): Compiled {
  // With one kind of line break, not even a function's own text differs between checkouts.
  const source = text.replaceAll("\r\n", "\n").replace(/^#!/, "//");
  const isTypeScript = /\.[cm]?tsx?$/.test(path);
  const quickly = (): Compiled => ({ run: toFunction(path, source, isTypeScript, synchronous) });
  if (!isTypeScript) return quickly();
  const hasNamespace = mayHaveNamespace(source);
  try {
    return (hasNamespace ? withCompiler(path, source, synchronous) : undefined) ?? quickly();
  } catch (error) {
    const compiled = withCompiler(path, source, synchronous);
    if (compiled) return compiled;
    if (findCompiler(path) || !(hasNamespace || decorator.test(source))) throw error;
    const { message, stack } = error as Error;
    const suggestion = `Decorators, and namespaces that hold code, need TypeScript 5.4 to 6 in the project. Run "npm install --save-dev typescript@5".`;
    throw Object.assign(new PurveyError("compiler_not_found", message, { suggestion }), { stack });
  }
}

function withCompiler(path: string, source: string, synchronous: boolean): Compiled | undefined {
  const compiler = findCompiler(path);
  const lowered = compiler && lower(compiler, path, source, !initializerReadsParameter(source));
  if (!lowered) return undefined;
  return {
    run: toFunction(path, `"use strict";${lowered.code}`, false, synchronous),
    sourceLines: lowered.sourceLines,
  };
}

/** Every line stays where it was, so that stack traces need no source map. */
function toFunction(path: string, source: string, isTypeScript: boolean, synchronous: boolean): Compiled["run"] {
  const isModule = isTypeScript || path.endsWith(".mjs") || /(^|[;}])\s*(import|export)[\s{*"']/m.test(source);
  const code = redirectImports(isModule ? toCommonJs(path, source, isTypeScript, synchronous) : source);
  const strict = /^(\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/.test(code.slice(0, 2000))
    ? '"use strict";'
    : "";
  const getters = classNames(source).map((name) => `() => ${name}`);
  // The inner function lets the author declare a `require` or a `__dirname` of their own.
  const head = `(function({${scopeNames}}){return (${synchronous ? "" : "async "}function(){${strict}__classes([${getters}]);`;
  try {
    return runInThisContext(`${head}\n${code}\n}).call(exports)})`, { filename: path, lineOffset: -1 });
  } catch (cause) {
    const { message, stack = "" } = cause as Error;
    const hint = synchronous && /\bawait\b/.test(code) ? " A file with top-level await needs import, not require." : "";
    throw syntaxError(path, Number(/:(\d+)\n/.exec(stack)?.[1] ?? 1), `${message}.${hint}`);
  }
}

/** Inside a function there is no `import.meta`, and `import()` would bypass the loader. */
function redirectImports(code: string): string {
  if (!/\bimport\s*[.(]/.test(code)) return code;
  initSync();
  let result = code;
  for (const { d, s, e, ss } of parse(code)[0].toSorted((a, b) => b.ss - a.ss)) {
    if (d === -2) result = `${result.slice(0, s)}__meta${result.slice(e)}`;
    else if (d >= 0) result = `${result.slice(0, ss)}__${result.slice(ss)}`;
  }
  return result;
}

/** A name from a comment or an inner scope does no harm: its getter just throws. */
function classNames(source: string): string[] {
  const found = source.matchAll(/\bclass\s+([A-Z_$][\w$]*)|\b([A-Z_$][\w$]*)\s*=\s*class\b/g);
  return [...new Set(Array.from(found, ([, declared, assigned]) => declared ?? assigned ?? ""))];
}
