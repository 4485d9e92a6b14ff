import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot: string = fileURLToPath(new URL("../../..", import.meta.url));

/** A path in the optional folder of reference material beside the checkout, or undefined without it. */
export function sharedPath(...segments: string[]): string | undefined {
  const path = join(repositoryRoot, "..", "shared", ...segments);
  return existsSync(path) ? path : undefined;
}
