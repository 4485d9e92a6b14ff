import { join } from "node:path";
import { isRecord, PurveyError } from "@purvey/base";
import { listDirectory, readJsonFile } from "@purvey/base/files";

/** A provider's notice that the environment's folder holds the only record of resources that exist. */
export interface LiveRecord {
  provider: string;
  /** Empty in a project without layers. */
  layer: string;
  count: number;
  state?: ToolState;
}

/** A state file that belongs to a folder rather than to a layer's name, and that other programs change too. */
export interface ToolState {
  /** From the environment's folder. The notice lapses once this file is gone, or its list `resources` is empty. */
  file: string;
  /** The `path` that a layer must have to find the file. */
  layerPath: string;
  /** The providers that read it. */
  providers: string[];
}

const maxStateBytes = 256 * 1024 * 1024;

/** The notices in `<directory>/*.live.json` that count at least one resource. */
export function readLiveRecords(directory: string): LiveRecord[] {
  return listDirectory(directory)
    .map(({ name }) => name)
    .filter((name) => name.endsWith(".live.json"))
    .sort()
    .flatMap((name) => readRecord(join(directory, name)) ?? [])
    .filter(({ count, state }) => count > 0 && !(state && isEmptied(join(directory, state.file))));
}

function isEmptied(stateFile: string): boolean {
  try {
    const state = readJsonFile(stateFile, { maxBytes: maxStateBytes });
    return state === undefined || (isRecord(state) && Array.isArray(state.resources) && state.resources.length === 0);
  } catch {
    // It may be locked or half written, so the notice stands.
    return false;
  }
}

function isToolState(value: unknown): value is ToolState {
  return (
    isRecord(value) &&
    typeof value.file === "string" &&
    typeof value.layerPath === "string" &&
    Array.isArray(value.providers)
  );
}

function readRecord(path: string): LiveRecord | undefined {
  const record = readJsonFile(path);
  if (record === undefined) return undefined;
  if (isRecord(record)) {
    const { provider, layer = "", count, state } = record;
    if (typeof provider === "string" && typeof layer === "string" && typeof count === "number") {
      return isToolState(state) ? { provider, layer, count, state } : { provider, layer, count };
    }
  }
  throw new PurveyError("invalid_live_record", `${path} does not say which provider has how many resources.`, {
    suggestion: "Restore the file, or delete it if the resources that it counted are gone.",
  });
}
