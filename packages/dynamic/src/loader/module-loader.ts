import Module, { createRequire, isBuiltin } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { didYouMean, listOf, PurveyError } from "@purvey/base";
import { errorCode, readJsonFile, readTextFile } from "@purvey/base/files";
import { type Compiled, compile, type ModuleScope } from "./compile.ts";
import { findAliasedFile } from "./path-aliases.ts";
import { findFile, findPackage, isInPackage, isResourceLibrary, missingPackage } from "./resolve.ts";
import { suppliedModules } from "./supplied-modules.ts";

/** One of the user's files. */
export interface SourceModule {
  readonly path: string;
  exports: unknown;
  classes: (() => unknown)[];
  sourceLines?: Compiled["sourceLines"];
  /** Settles when its top level has run. */
  evaluated?: unknown;
}

/** What Node says when `require` is given a package that only `import` can load. */
const needsImport = ["ERR_REQUIRE_ESM", "ERR_REQUIRE_ASYNC_MODULE", "ERR_PACKAGE_PATH_NOT_EXPORTED"];

/**
 * Loads the user's own files itself, with a cache of its own, and leaves installed packages to Node. Node's loader
 * hooks would cost a thread, and could not show the classes that a file does not export.
 */
export class ModuleLoader {
  readonly sources: Map<string, SourceModule>;
  /** What each package gave, by the specifier that it was imported with. */
  readonly packages: Map<string, unknown>;
  readonly #root: string;
  readonly #entry: string;

  /** A loader made from `base` has what that has loaded so far, and adds nothing to it. */
  constructor(root: string, entry: string, base?: ModuleLoader) {
    this.#root = root;
    this.#entry = entry;
    this.sources = new Map(base?.sources);
    this.packages = new Map(base?.packages);
  }

  /** `importers` are the files that wait for this one, the nearest last. */
  async load(specifier: string, importers: readonly string[] = []): Promise<unknown> {
    const importer = importers.at(-1) ?? this.#entry;
    if (suppliedModules.has(specifier)) return this.#supply(specifier);
    const path = this.#resolve(specifier, importer);
    if (path === undefined) return this.#noted(specifier, await importPackage(specifier, importer));
    let source = this.sources.get(path);
    if (!source) {
      source = this.#register(path);
      source.evaluated = this.#evaluateAsync(source, [...importers, path]);
    }
    // In a cycle, a file gets what the other has exported so far.
    if (!importers.includes(path)) await source.evaluated;
    return this.#noted(specifier, source.exports);
  }

  #require(specifier: string, importer: string): unknown {
    if (suppliedModules.has(specifier)) return this.packages.get(specifier);
    const path = this.#resolve(specifier, importer);
    if (path === undefined) return this.#noted(specifier, createRequire(importer)(specifier));
    let source = this.sources.get(path);
    if (!source) {
      source = this.#register(path);
      try {
        this.#evaluate(source, undefined);
      } catch (error) {
        this.sources.delete(path);
        throw error;
      }
    }
    return this.#noted(specifier, source.exports);
  }

  async #supply(specifier: string): Promise<unknown> {
    // Without `__esModule`, a default import gives the whole module too.
    if (!this.packages.has(specifier)) this.packages.set(specifier, { ...(await suppliedModules.get(specifier)?.()) });
    return this.packages.get(specifier);
  }

  #noted(specifier: string, exports: unknown): unknown {
    if (!isPath(specifier) && !isBuiltin(specifier)) this.packages.set(specifier, exports);
    return exports;
  }

  /** The file to compile, or undefined for what Node loads. */
  #resolve(specifier: string, importer: string): string | undefined {
    if (isBuiltin(specifier)) return undefined;
    if (isPath(specifier)) {
      const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : resolve(dirname(importer), specifier);
      const file = findFile(path) ?? resolveWithNode(path, importer);
      if (file) return file.endsWith(".node") ? undefined : file;
      throw notFound(
        `There is no file for the import "${specifier}".`,
        "Check the path, and its upper and lower case.",
      );
    }
    if (/^@purvey\/dynamic(\/|$)/.test(specifier)) {
      const names = [...suppliedModules.keys()];
      throw notFound(
        `There is no module "${specifier}".`,
        `${didYouMean(specifier, names)}There are ${listOf(names)}.`,
      );
    }
    const [file, folder] = [resolveWithNode(specifier, importer), findPackage(specifier, importer)];
    if (!file && !folder) {
      const aliased = findAliasedFile(specifier, importer);
      if (aliased) return aliased;
      throw missingPackage(this.#root, specifier, importer);
    }
    const isOwn = file !== undefined && !isInPackage(file) && (!folder || /\.[cm]?ts$/.test(file));
    return isOwn || (folder && isResourceLibrary(folder)) ? file : undefined;
  }

  #register(path: string): SourceModule {
    const source: SourceModule = { path, exports: {}, classes: [] };
    this.sources.set(path, source);
    return source;
  }

  async #evaluateAsync(source: SourceModule, importers: readonly string[]): Promise<void> {
    const text = readTextFile(source.path) ?? "";
    // `require` cannot wait for them, and it may be a file further down that asks.
    if (/(?<![.\w])require\s*\(/.test(text)) for (const name of suppliedModules.keys()) await this.#supply(name);
    await this.#evaluate(source, importers, text);
  }

  /** Synchronous when there are no `importers`. */
  #evaluate(source: SourceModule, importers: readonly string[] | undefined, text?: string): unknown {
    const { path } = source;
    if (path.endsWith(".json")) {
      source.exports = readJsonFile(path);
      return undefined;
    }
    const require = (specifier: string): unknown => this.#require(specifier, path);
    const chain = importers ?? [path];
    const scope: ModuleScope = {
      module: source,
      exports: source.exports,
      require: Object.assign(require, { resolve: createRequire(path).resolve, main: this.sources.get(this.#entry) }),
      __filename: path,
      __dirname: dirname(path),
      __meta: { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) },
      __load: importers ? (specifier) => this.load(specifier, importers) : require,
      __import: async (specifier) => asNamespace(await this.load(String(specifier), chain)),
      __namespace: asNamespace,
      __classes(getters) {
        source.classes = getters;
      },
    };
    const { run, sourceLines } = compile(path, text ?? readTextFile(path) ?? "", importers === undefined);
    source.sourceLines = sourceLines;
    return run(scope);
  }
}

function isPath(specifier: string): boolean {
  return /^(\.\.?([/\\]|$)|file:)/.test(specifier) || isAbsolute(specifier);
}

function notFound(message: string, suggestion: string): PurveyError {
  return new PurveyError("module_not_found", message, { suggestion });
}

function resolveWithNode(specifier: string, importer: string): string | undefined {
  try {
    return createRequire(importer).resolve(specifier);
  } catch {
    return undefined;
  }
}

async function importPackage(specifier: string, importer: string): Promise<unknown> {
  try {
    return createRequire(importer)(specifier);
  } catch (cause) {
    if (!needsImport.includes(errorCode(cause) ?? "")) throw cause;
  }
  // Node 20 has no public way to import on behalf of another file, so a one-line module takes that file's place.
  const standIn = new Module(importer) as Module & { _compile(code: string, filename: string): void };
  standIn._compile("module.exports = (specifier) => import(specifier);", importer);
  return { __esModule: true, ...(await standIn.exports(specifier)) };
}

/** Pulumi compiles `import * as x` to a bare `require`, so programs call `x` and use the methods that it inherits. */
function asNamespace(exports: unknown): unknown {
  if (Object(exports) !== exports) return { default: exports };
  const object = exports as Record<string, unknown>;
  if (object.__esModule) return object;
  if (Object.getPrototypeOf(object) === Object.prototype) return { ...object, default: object };
  return new Proxy(object, { get: (_object, key) => (key === "default" ? object : Reflect.get(object, key)) });
}
