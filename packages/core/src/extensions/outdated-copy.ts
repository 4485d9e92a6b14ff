import type { Context } from "../context.ts";
import { builtInExtensions } from "./built-in.ts";
import { sameId } from "./extension.ts";
import type { InstalledRecord } from "./installed-records.ts";
import { installedInfo } from "./list-extensions.ts";
import { compareVersions } from "./version.ts";

/** Whether a record is of a copy of a built-in extension, made by an earlier build of Purvey. */
export function isOutdatedCopy(context: Context, record: InstalledRecord): boolean {
  const copy = record.source === "bundle" ? installedInfo(context, record) : undefined;
  if (!copy || copy.link) return false;
  const original = builtInExtensions(context).find(({ manifest }) => sameId(manifest.id, record.id));
  if (!original) return false;
  return original.digest !== copy.digest && compareVersions(original.manifest.version, record.version) >= 0;
}
