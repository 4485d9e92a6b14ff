import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { isRecord } from "@purvey/base";
import type { EventLoop, Program } from "../engine/types.ts";
import type { ResourceClass } from "../program/declaration.ts";
import { ModuleLoader, type SourceModule } from "./module-loader.ts";
import { findEntry, findFile, projectRelative } from "./resolve.ts";

export interface ProgramLocation {
  projectPath: string;
  /** The layer's `path` and `module`. */
  path: string;
  module: string;
}

/** A program in a project's files. Each instance loads them afresh. */
export class FileProgram implements Program {
  readonly eventLoop: EventLoop | undefined;
  readonly #root: string;
  readonly #entry: string;
  readonly #loader: ModuleLoader;
  /** What it loads must not count as run if the program imports the same file later. */
  #searchLoader: ModuleLoader | undefined;
  readonly #modules = new Map<ResourceClass, string | undefined>();

  /** Throws `program_not_found` if there is no such file. */
  constructor({ projectPath, path, module }: ProgramLocation, eventLoop?: EventLoop) {
    this.eventLoop = eventLoop;
    this.#root = realpathSync(projectPath);
    const folder = resolve(this.#root, path.includes("/") ? path : path.replaceAll("\\", "/"));
    this.#entry = findEntry(this.#root, folder, module);
    this.#loader = new ModuleLoader(this.#root, this.#entry);
  }

  run(): Promise<unknown> {
    return this.#loader.load(this.#entry);
  }

  placeOf(stack: string): string | undefined {
    for (const [, inParentheses, bare, line] of stack.matchAll(
      /^\s+at (?:async )?(?:[^(/\\]* \((.+?)|(.+?)):(\d+):\d+\)?$/gm,
    )) {
      const path = inParentheses ?? bare ?? "";
      const source = this.#loader.sources.get(path) ?? this.#searchLoader?.sources.get(path);
      if (!source || this.#isInstalled(path)) continue;
      const index = Number(line) - 1;
      return `${projectRelative(this.#root, path)}:${(source.sourceLines?.[index] ?? index) + 1}`;
    }
    return undefined;
  }

  moduleOf(resourceClass: ResourceClass): string | undefined {
    if (!this.#modules.has(resourceClass)) this.#modules.set(resourceClass, this.#locate(resourceClass));
    return this.#modules.get(resourceClass);
  }

  async findClass(module: string, name: string): Promise<ResourceClass | undefined> {
    this.#searchLoader ??= new ModuleLoader(this.#root, this.#entry, this.#loader);
    const path = module.startsWith(".") ? findFile(resolve(this.#root, module)) : undefined;
    if (module.startsWith(".") && !path) throw new Error("the file is gone");
    const loaded = path && this.#loader.sources.get(path);
    // A file that failed further down may still have defined the class.
    const exports = loaded ? loaded.exports : await this.#searchLoader.load(path ?? module);
    const source = loaded || (path && this.#searchLoader.sources.get(path));
    const candidates = [...(source ? declaredClasses(source) : []), ...exportedValues(exports)];
    return candidates.find((value): value is ResourceClass => typeof value === "function" && value.name === name);
  }

  #locate(resourceClass: ResourceClass): string | undefined {
    const own = [...this.#loader.sources.values()].filter(({ path }) => !this.#isInstalled(path));
    const spell = ({ path }: SourceModule): string => projectRelative(this.#root, path).replace(/^(?!\.\.\/)/, "./");
    const declaring = own.find((source) => declaredClasses(source).includes(resourceClass));
    if (declaring) return spell(declaring);
    for (const [specifier, exports] of this.#loader.packages) {
      if (exportedValues(exports).includes(resourceClass)) return specifier;
    }
    const exporting = own.findLast(({ exports }) => exportedValues(exports).includes(resourceClass));
    return exporting && spell(exporting);
  }

  #isInstalled(path: string): boolean {
    return /(^|\/)node_modules\//.test(projectRelative(this.#root, path));
  }
}

function declaredClasses({ classes }: SourceModule): unknown[] {
  return classes.map(attempt);
}

/** The module itself, its exports, and the members of those. */
function exportedValues(exports: unknown): unknown[] {
  const members = (value: unknown): unknown[] =>
    isRecord(value) ? Object.keys(value).map((key) => attempt(() => value[key])) : [];
  const first = members(exports);
  return [exports, ...first, ...first.flatMap(members)];
}

/** A class that is not initialised yet throws, and so may a package's lazy export. */
function attempt(get: () => unknown): unknown {
  try {
    return get();
  } catch {
    return undefined;
  }
}
