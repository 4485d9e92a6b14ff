import { createHash } from "node:crypto";
import { dirname } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { leaveOutOnDemand } from "./on-demand.ts";

export type BundleOptions = Pick<BuildOptions, "alias" | "define" | "nodePaths" | "plugins"> & {
  /** Packages to leave out, which the bundle then requires from beside itself. */
  external?: readonly string[];
  /** Makes the text the same wherever the program and its packages are on disk. Takes a second pass. */
  reproducible?: boolean;
};

/** Node prints the whole line of an uncaught error. */
const lineLimit = 200;

/**
 * Compiles a program and all it imports for `assets/launcher.cjs` to run. Gives the text of each file by its path:
 * `bundle.js`, and in `on-demand/` one for each `*.on-demand.ts` module, with its own copy of what that imports.
 *
 * Each text is one async function, not a module: Node 20 can cache a script's compiled code but not a module's, and
 * compiling is most of a short run. A module reached only through `import()` is evaluated only when that call runs.
 */
export async function bundleProgram(entry: string, options: BundleOptions = {}): Promise<Record<string, string>> {
  const onDemand = new Map<string, string>();
  const settings = { ...options, plugins: [leaveOutOnDemand(onDemand), ...(options.plugins ?? [])] };
  const files: Record<string, string> = {};
  files["bundle.js"] = await bundle(`import ${JSON.stringify(entry)};`, dirname(entry), settings);
  // The map grows while it is read, if one such module asks for another.
  for (const [name, path] of onDemand) {
    const contents = `import * as all from ${JSON.stringify(path)}; __exported = all;`;
    files[`on-demand/${name}`] = await bundle(contents, dirname(entry), settings);
  }
  return Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));
}

async function bundle(contents: string, directory: string, options: BundleOptions): Promise<string> {
  const { build } = await import("esbuild");
  const { external = [], plugins = [], reproducible = false, ...rest } = options;
  const { outputFiles } = await build({
    ...rest,
    stdin: { contents, resolveDir: directory },
    absWorkingDir: directory,
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    minifyWhitespace: true,
    lineLimit: reproducible ? 0 : lineLimit,
    logLevel: "silent",
    define: { ...options.define, "import.meta": "__meta" },
    plugins: [...plugins, await requireAtRunTime(external)],
  });
  const code = outputFiles[0]?.text ?? "";
  const body = await redirectDynamicImports(reproducible ? await withoutFolders(code) : code);
  const digest = createHash("sha256").update(body).digest("hex").slice(0, 16);
  const head = '(async function(require,__import,__meta,__filename,__dirname){"use strict";let __exported;';
  return `//${digest}\n${head}{${body}\n}return __exported})\n`;
}

/** esbuild names each wrapped module after its path. Lines are broken afterwards, so that no path's length shows. */
async function withoutFolders(code: string): Promise<string> {
  const { transform } = await import("esbuild");
  const renamed = code.replace(/(__(?:esm|commonJS)\d*\(\{(?:async ?)?")[^"]*\/(?=[^"/]*"\()/g, "$1");
  return (await transform(renamed, { target: "node20", format: "esm", minifyWhitespace: true, lineLimit })).code;
}

/** A function cannot hold an import statement, so what stays outside the bundle is reached through `require`. */
async function requireAtRunTime(external: readonly string[]): Promise<Plugin> {
  const { isBuiltin } = await import("node:module");
  const namespace = "run-time";
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
        if (!isBuiltin(path) && !external.includes(path)) return undefined;
        return kind === "require-call" ? { path, external: true } : { path, namespace, sideEffects: false };
      });
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };
}

/** `import()` does not work in a script loaded from the code cache, so the launcher lends its own. */
async function redirectDynamicImports(code: string): Promise<string> {
  const { init, parse } = await import("es-module-lexer");
  await init;
  const starts = parse(code)[0].flatMap(({ d, ss }) => (d >= 0 ? [ss] : []));
  return [0, ...starts].map((start, index) => code.slice(start, starts[index])).join("__");
}
