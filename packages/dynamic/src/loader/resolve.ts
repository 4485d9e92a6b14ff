import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isRecord, PurveyError } from "@purvey/base";
import { isInside, readJsonFile } from "@purvey/base/files";

const extensions = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/** A path as messages and state spell it: from the project's folder, with `/`. */
export function projectRelative(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

function firstFile(candidates: readonly string[]): string | undefined {
  const found = candidates.find((path) => existsSync(path) && statSync(path).isFile());
  return found && realpathSync(found);
}

/** `<path>/<module>.ts|js`, where `index` also serves for the default module, `main`. */
export function findEntry(root: string, path: string, module: string): string {
  const stems = (module === "main" ? ["index", "main"] : [module]).map((name) => join(path, name));
  const [entry, rival] = stems.flatMap((stem) => firstFile(extensions.map((ending) => stem + ending)) ?? []);
  if (entry && rival) {
    const [first, second] = [entry, rival].map((file) => projectRelative(root, file));
    throw new PurveyError("program_ambiguous", `Both ${first} and ${second} could be the program.`, {
      suggestion: 'Set "module: index" in azure.yaml, or rename one of them.',
    });
  }
  if (entry) return entry;
  throw new PurveyError("program_not_found", `There is no program at ${projectRelative(root, stems[0] ?? "")}.ts.`, {
    suggestion: `Create it, or correct "path" and "module" in azure.yaml. It may also end in ${extensions.slice(1).join(", ")}.`,
  });
}

/** The file that TypeScript or Node would take a path to mean. */
export function findFile(path: string): string | undefined {
  return firstFile([
    path.replace(/\.([cm]?)js$/, ".$1ts"),
    path,
    ...[...extensions, ".json"].map((ending) => path + ending),
    ...extensions.map((ending) => join(path, `index${ending}`)),
  ]);
}

export function isInPackage(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}

function* foldersAbove(path: string): Generator<string> {
  for (let folder = dirname(path), below = path; folder !== below; below = folder, folder = dirname(folder))
    yield folder;
}

function packageName(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function dependsOn(folder: string, name: string): boolean {
  const manifest = readJsonFile(join(folder, "package.json"));
  const lists = isRecord(manifest) ? [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies] : [];
  return lists.some((list) => isRecord(list) && Object.hasOwn(list, name));
}

/** The folder of the package that a bare specifier names, if it is installed. */
export function findPackage(specifier: string, importer: string): string | undefined {
  const folders = Array.from(foldersAbove(importer), (folder) => join(folder, "node_modules", packageName(specifier)));
  return folders.find((folder) => existsSync(folder));
}

/** A library of resources must get the same `@purvey/dynamic` as the program, so it is loaded the way the program is. */
export function isResourceLibrary(packageFolder: string): boolean {
  return dependsOn(packageFolder, "@purvey/dynamic");
}

export function missingPackage(root: string, specifier: string, importer: string): PurveyError {
  const name = packageName(specifier);
  const error = (suggestion: string): PurveyError =>
    new PurveyError("package_not_found", `The package "${name}" is not installed.`, { suggestion });
  if (name.startsWith("@pulumi/")) {
    return error('Import "@purvey/dynamic" instead of "@pulumi/pulumi". Other Pulumi packages do not run here.');
  }
  const folders = [...foldersAbove(importer)].filter((folder) => folder === root || isInside(root, folder));
  const home = folders.find((folder) => existsSync(join(folder, "package.json"))) ?? root;
  const has = (file: string): boolean => folders.some((folder) => existsSync(join(folder, file)));
  const tool = has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : "npm";
  const command = dependsOn(home, name) ? `${tool} install` : `${tool} ${tool === "npm" ? "install" : "add"} ${name}`;
  return error(`Run "${command}" in ${home}.`);
}
