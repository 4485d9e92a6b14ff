import { isRecord, type JsonObject, PurveyError } from "@purvey/base";
import { hasEnded, ownerOf } from "@purvey/base/files";
import type { ConfigFile } from "../config/index.ts";

export const historyFileName = ".purvey-history.json";

/** `running` may also be a run that was killed on another machine, until a later run takes one of its locks. */
export type RunOutcome = "running" | "succeeded" | "failed" | "cancelled" | "killed";

export type LayerEntry = {
  name: string;
  provider: string;
  result: "not started" | "running" | "succeeded" | "unchanged" | "failed" | "cancelled" | "killed";
  counts?: Record<string, number>;
};

/** One run. It has no value, argument or message, since any of those can hold a secret. */
export type HistoryEntry = {
  /** Names the process, as a lock's claim does. */
  id: string;
  command: string;
  user: string;
  host: string;
  startedAt: string;
  finishedAt?: string;
  commit?: string;
  result: RunOutcome;
  /** The code of the error. */
  error?: string;
  layers: LayerEntry[];
};

/** Other runs only ever add `isOver`, so they never conflict with what a run's own checkout has yet to share. */
type StoredEntry = HistoryEntry & { isOver?: boolean };

const version = 1;
const maxEntries = 100;
/** Each layer's turn rewrites the file, so without this a run's time would grow with the square of its layers. */
const maxLayers = 5000;

/** An environment's latest runs. Each is a member of its own, so that what two checkouts write at once merges. */
export class History {
  readonly #file: ConfigFile;

  constructor(file: ConfigFile) {
    this.#file = file;
  }

  /** Newest first. */
  entries(): HistoryEntry[] {
    return this.#entriesIn(this.#file.read()).map(({ isOver, ...entry }) =>
      entry.result === "running" && (isOver || isDead(entry)) ? killed(entry) : entry,
    );
  }

  /** Adds or replaces the entry. Other runs that claim to be at work on a layer in `locked` cannot be. */
  save(entry: HistoryEntry, locked: readonly string[]): Promise<void> {
    return this.#file.rewrite((root) => {
      const others = this.#entriesIn(root).filter(({ id }) => id !== entry.id);
      const isOver = (other: HistoryEntry): boolean =>
        isDead(other) || (other.result === "running" && other.layers.some(({ name }) => locked.includes(name)));
      const kept = latestOf([entry, ...others.map((other) => (isOver(other) ? { ...other, isOver: true } : other))]);
      return { ...root, version, runs: Object.fromEntries(kept.map(({ id, ...rest }) => [id, rest])) };
    });
  }

  #entriesIn(root: JsonObject): StoredEntry[] {
    const { runs = {} } = root;
    if ((root.version ?? version) !== version || !isRecord(runs)) {
      throw new PurveyError("invalid_history", `${this.#file.path} is damaged, or from a later version of Purvey.`, {
        suggestion: "Update Purvey, or delete the file to start the history again.",
      });
    }
    return Object.entries(runs)
      .map(([id, entry]): unknown => isRecord(entry) && { id, ...entry })
      .filter(isEntry)
      .sort((a, b) => (Date.parse(b.startedAt) || 0) - (Date.parse(a.startedAt) || 0));
  }
}

/** The first is kept whatever its size. */
function latestOf(entries: readonly StoredEntry[]): StoredEntry[] {
  let layers = 0;
  return entries.slice(0, maxEntries).filter((entry, index) => {
    layers += entry.layers.length;
    return index === 0 || layers <= maxLayers;
  });
}

function isEntry(entry: unknown): entry is HistoryEntry {
  return (
    isRecord(entry) &&
    [entry.command, entry.user, entry.host, entry.startedAt, entry.result].every((text) => typeof text === "string") &&
    Array.isArray(entry.layers) &&
    entry.layers.every(isRecord)
  );
}

function isDead({ id, result }: HistoryEntry): boolean {
  const owner = result === "running" ? ownerOf(id) : undefined;
  return owner !== undefined && hasEnded(owner);
}

function killed(entry: HistoryEntry): HistoryEntry {
  const layers = entry.layers.map(
    (layer): LayerEntry => (layer.result === "running" ? { ...layer, result: "killed" } : layer),
  );
  return { ...entry, result: "killed", layers };
}
