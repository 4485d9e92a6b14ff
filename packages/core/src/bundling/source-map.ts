import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { isInside } from "@purvey/base/files";

interface Placement {
  /** What the map's paths are relative to. */
  directory: string;
  /** The author's folder. */
  sourceRoot: string;
  /** How many lines were put in front of the code that the map describes. */
  linesAbove: number;
}

/**
 * Names the author's files from their own folder, and leaves every other source nameless. So the map is the same on any
 * machine, and holds neither a path of that machine nor any source text.
 */
export function mapToOwnFiles(map: string, { directory, sourceRoot, linesAbove }: Placement): string {
  const { sources, names, mappings } = JSON.parse(map) as { sources: string[]; names: string[]; mappings: string };
  // The bundler follows links.
  const base = realpathSync(directory);
  const root = realpathSync(sourceRoot);
  const nameOf = (source: string): string => {
    // The bundler's own modules are named like "<stdin>" and "run-time:node:fs".
    if (/[<:]/.test(source)) return "";
    const path = resolve(base, decoded(source));
    const parts = relative(root, path).split(sep);
    return isInside(root, path) && !parts.includes("node_modules") ? parts.join("/") : "";
  };
  return JSON.stringify({
    version: 3,
    sources: sources.map(nameOf),
    names,
    mappings: ";".repeat(linesAbove) + mappings,
  });
}

/** A source is a URL, but a package's own map may hold anything. */
function decoded(source: string): string {
  try {
    return decodeURIComponent(source);
  } catch {
    return source;
  }
}
