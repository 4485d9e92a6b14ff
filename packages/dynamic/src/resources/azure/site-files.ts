import { createReadStream, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { PurveyError } from "@purvey/dynamic";
import { lookup } from "mrmime";
import { digestOf } from "../common/digest.ts";

/** The MD5 of each file, which is the digest that Blob Storage lists, by its path in the site. */
export type SiteFiles = Record<string, string>;

export async function readSite(folder: string): Promise<SiteFiles> {
  const files: [string, string][] = [];
  for (const path of listFiles(folder)) files.push([path, await digestOf(createReadStream(join(folder, path)), "md5")]);
  return Object.fromEntries(files);
}

/** All of it becomes public. So `.env`, `.git` and their like are left out, and no link leads out of the folder. */
function listFiles(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = `${prefix}${entry.name}`;
    if (entry.name.startsWith(".") && entry.name !== ".well-known") return [];
    if (entry.isDirectory()) return listFiles(folder, `${path}/`);
    if (entry.isFile() && !path.includes("\\")) return [path];
    const problem = entry.isFile() ? "has a backslash in its name" : "is a link or a special file";
    throw new PurveyError("invalid_site", `${join(folder, path)} ${problem}, and cannot be published.`, {
      suggestion: "Put a plain file or folder in its place, or remove it.",
    });
  });
}

export function contentTypeOf(path: string): string {
  const extension = extname(path).toLowerCase();
  const known = extension === ".ico" ? "image/x-icon" : lookup(extension);
  const type = typeof known === "string" ? known : "application/octet-stream";
  return type.startsWith("text/") ? `${type}; charset=utf-8` : type;
}
