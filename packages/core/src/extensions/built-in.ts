import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.ts";
import { type ArtifactInfo, readArtifactInfo } from "./artifact-info.ts";

export interface BuiltIn extends ArtifactInfo {
  /** Where it runs from. Its bundle is beside it, as `<directory>.zip`. */
  directory: string;
}

/** The extensions that ship with Purvey. */
export function builtInExtensions({ assetsDirectory }: Context): BuiltIn[] {
  const root = assetsDirectory && join(assetsDirectory, "extensions");
  if (!root || !existsSync(root)) return [];
  return readdirSync(root, { withFileTypes: true }).flatMap((entry) => {
    const directory = join(root, entry.name);
    const info = entry.isDirectory() ? readArtifactInfo(directory) : undefined;
    return info ? [{ ...info, directory }] : [];
  });
}
