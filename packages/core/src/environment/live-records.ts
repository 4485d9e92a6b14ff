import { join } from "node:path";
import { isRecord, PurveyError } from "@purvey/base";
import { listDirectory, readJsonFile } from "@purvey/base/files";

/** A provider's notice that the environment's folder holds the only record of resources that exist. */
export interface LiveRecord {
  provider: string;
  /** Empty in a project without layers. */
  layer: string;
  count: number;
}

/** The notices in `<directory>/*.live.json` that count at least one resource. */
export function readLiveRecords(directory: string): LiveRecord[] {
  return listDirectory(directory)
    .map(({ name }) => name)
    .filter((name) => name.endsWith(".live.json"))
    .sort()
    .flatMap((name) => readRecord(join(directory, name)) ?? [])
    .filter(({ count }) => count > 0);
}

function readRecord(path: string): LiveRecord | undefined {
  const record = readJsonFile(path);
  if (record === undefined) return undefined;
  if (isRecord(record)) {
    const { provider, layer = "", count } = record;
    if (typeof provider === "string" && typeof layer === "string" && typeof count === "number") {
      return { provider, layer, count };
    }
  }
  throw new PurveyError("invalid_live_record", `${path} does not say which provider has how many resources.`, {
    suggestion: "Restore the file, or delete it if the resources that it counted are gone.",
  });
}
