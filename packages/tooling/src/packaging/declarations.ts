import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, posix, relative, sep } from "node:path";
import { build, type PluginBuild } from "esbuild";
import { root, runTool } from "../run-tool.ts";
import { unbundled } from "./notices.ts";

/** Comments and strings come first, so that nothing inside them is taken for an import. */
const imports = /\/\*.*?\*\/|\/\/[^\n]*|(\bfrom\s*|\bimport\s*\(?\s*)(["'])([^"'\n]+)\2|"[^"\n]*"|'[^'\n]*'/gs;

/** Writes a declaration file for every source file of the workspace, in the same layout, under `directory`. */
export function emitDeclarations(directory: string): void {
  // Finding fault is the check's job, and must not keep anyone from building and running tests.
  const unchecked = ["--noCheck", "--isolatedDeclarations", "false"];
  runTool("tsc", [
    ...unchecked,
    "--noEmit",
    "false",
    "--emitDeclarationOnly",
    "--rootDir",
    root,
    "--outDir",
    directory,
  ]);
}

/** Where a package keeps the types of a source file or of a dependency's declaration file. */
export function typesPath(file: string): string {
  const path = relative(root, file).replaceAll(sep, "/");
  const short = path.replace(/^packages\/([^/]+)\/src\//, "$1/").replace(/^.*node_modules\//, "vendor/");
  return `types/${short.replace(/(\.d)?\.[cm]?[jt]s$/, "")}.d.ts`;
}

/**
 * The declarations that these source files reach, by `typesPath`, with every import made relative. Those of private
 * packages and of dependencies are among them, so the types need nothing else installed.
 */
export function collectDeclarations(sources: Iterable<string>, emitted: string): Promise<Map<string, string>> {
  return withResolver(async (resolve) => {
    const files = new Map<string, string>();
    const reached = new Set(sources);
    for (const file of reached) {
      const isOurs = !file.includes(`${sep}node_modules${sep}`);
      const path = isOurs ? join(emitted, relative(root, file)).replace(/\.ts$/, ".d.ts") : declarationOf(file);
      const text = readFileSync(path, "utf8");
      const targets = new Map<string, string>();
      for (const [, , , specifier] of text.matchAll(imports)) {
        if (!specifier || isBuiltin(specifier) || unbundled.includes(specifier) || targets.has(specifier)) continue;
        const target = await resolveImport(specifier, file, resolve);
        reached.add(target);
        const link = posix.relative(posix.dirname(typesPath(file)), typesPath(target));
        targets.set(specifier, `./${link.replace(/\.d\.ts$/, ".js")}`);
      }
      const relink = (whole: string, lead: string, _quote: string, specifier: string): string =>
        targets.has(specifier) ? `${lead}"${targets.get(specifier)}"` : whole;
      files.set(typesPath(file), withoutBrowserTypes(text.replace(imports, relink)));
    }
    return files;
  });
}

/** Connect's types use one name that only the DOM library declares, and a Node project does not include that. */
function withoutBrowserTypes(text: string): string {
  return text.replace(/(?<=[:|=] )HeadersInit\b/g, "ConstructorParameters<typeof Headers>[0]");
}

async function resolveImport(specifier: string, file: string, resolve: PluginBuild["resolve"]): Promise<string> {
  if (specifier.startsWith(".")) return join(dirname(file), specifier);
  const { path, errors } = await resolve(specifier, { kind: "import-statement", resolveDir: dirname(file) });
  if (errors.length > 0) throw new Error(`The types of ${file} import "${specifier}", which was not found.`);
  return path;
}

function declarationOf(file: string): string {
  const stem = file.replace(/(\.d)?\.[cm]?[jt]s$/, "");
  const found = [".d.ts", ".d.mts", ".d.cts", "/index.d.ts"].map((ending) => stem + ending).find(existsSync);
  if (!found) throw new Error(`A public type depends on ${file}, which has no declarations of its own.`);
  return found;
}

/** esbuild lends its resolver only to a plugin, for as long as a build runs. */
function withResolver<T>(use: (resolve: PluginBuild["resolve"]) => Promise<T>): Promise<T> {
  return new Promise((done, fail) => {
    build({
      stdin: { contents: "" },
      write: false,
      platform: "node",
      conditions: ["types"],
      mainFields: ["types", "typings", "module", "main"],
      plugins: [{ name: "resolver", setup: ({ onStart, resolve }) => onStart(() => use(resolve).then(done, fail)) }],
    }).catch(fail);
  });
}
