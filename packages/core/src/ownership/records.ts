import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import { isRecord, type JsonObject, listOf, PurveyError } from "@purvey/base";
import type { Layer } from "@purvey/project";
import {
  dropRecord,
  holdsResources,
  type KnownLayer,
  knownLayers,
  type LayerRecord,
  layersIn,
  purveySection,
  putRecord,
  recordKey,
  storedRecords,
} from "@purvey/project/environment";
import { readSealedValues, renameLayers } from "@purvey/project/values";
import type { Run } from "../run.ts";
import { inodeOf, readFolderNote, readRevisions, writeFolderNote, writeRevisions } from "./folder-note.ts";
import { keyOf, type Matches, matchLayers } from "./match-layers.ts";

/** Read afresh each time, since a hook or a run on another layer may have changed the records. */
export function readMatches({ project, environment }: Run): Matches {
  return matchLayers(project.layers, knownLayers(environment.directory));
}

/** The layers besides the one with this key that may still need their outputs. */
export function liveLayersBesides({ environment }: Run, key: string): KnownLayer[] {
  return knownLayers(environment.directory).filter(
    ({ record }) => record.status !== "down" && recordKey(record) !== key,
  );
}

/** Stores what only traces have told so far, and brings the names in the records up to date. A copy must be ruled out. */
export async function claimRecords(run: Run): Promise<void> {
  const { project, environment } = run;
  await editRecords(run, (root) => {
    const { present, left } = matchLayers(
      project.layers,
      layersIn(root, environment.config.path, environment.directory),
    );
    const moves = [...present].filter(([layer, { record }]) => keyOf(layer) !== recordKey(record));
    const staying = [
      ...left,
      ...[...present].flatMap(([layer, known]) => (keyOf(layer) === recordKey(known.record) ? [known] : [])),
    ];
    for (const known of staying) {
      const { record, ofSdk } = known;
      const owner = ownerFor(run, known);
      if (!isDeepStrictEqual(owner, record.owner) || (record.status === "live" && ofSdk && !ofSdk.recorded))
        putRecord(root, { ...record, owner });
    }
    moveRecords(run, root, moves);
  });
}

/** Gives each record, with what the SDK remembers and the sealed outputs, to another layer. */
export function moveRecords(run: Run, root: JsonObject, moves: readonly (readonly [Layer, KnownLayer])[]): void {
  // All leave before any arrives, as two layers may have swapped names.
  for (const [, { record }] of moves) dropRecord(root, record);
  for (const [layer, known] of moves) {
    const record = { ...known.record, ...namesOf(layer), owner: ownerFor(run, known) };
    if (known.ofSdk) purveySection(root, "providers")[keyOf(layer)] = known.ofSdk;
    putRecord(root, record);
  }
  if (moves.length === 0 || !isRecord(root.purvey) || root.purvey.sealed === undefined) return;
  const sealed = readSealedValues(root.purvey.sealed, run.environment.config.path);
  renameLayers(sealed, new Map(moves.map(([layer, { record }]) => [record.layer, layer.name])));
  root.purvey.sealed = sealed;
}

/** Applies `edit` to config.json, unless a trial shows that it changes nothing. */
export async function editRecords(run: Run, edit: (root: JsonObject) => void): Promise<void> {
  const { config } = run.environment;
  let root = config.read();
  const trial = config.read();
  edit(trial);
  if (!isDeepStrictEqual(trial, root)) {
    await noteLiveRecords(run, [trial, root]);
    await config.update(edit);
    root = config.read();
  }
  await noteLiveRecords(run, [root]);
  const revisions = storedRecords(root, config.path).flatMap(({ owner, revision }) =>
    owner && revision ? [[owner.id, revision]] : [],
  );
  await writeRevisions(run, Object.fromEntries(revisions));
}

/** Stores a layer's record with these changes. */
export async function updateRecord(
  run: Run,
  layer: Layer,
  change: (record: LayerRecord) => Partial<LayerRecord>,
): Promise<void> {
  const known = readMatches(run).present.get(layer);
  const earlier: LayerRecord = { status: "down", outputs: {}, ...known?.record, ...namesOf(layer) };
  const storeChecksum = known?.ofSdk && crc32(JSON.stringify([known.ofSdk.store, known.ofSdk.sealedStore]));
  const record = { ...earlier, owner: ownerFor(run, known), storeChecksum, ...change(earlier) };
  const [before, after] = [earlier, record].map((one) => JSON.parse(JSON.stringify(one)));
  record.revision = (earlier.revision ?? 0) + Number(!isDeepStrictEqual(before, after));
  await editRecords(run, (root) => putRecord(root, record));
}

/**
 * Throws if config.json has lost a live layer's record since the last run, or has gone back to an older one. A shared
 * config.json is fetched again, and others change it.
 */
export async function refuseLostRecords(run: Run): Promise<void> {
  const { config, directory, name } = run.environment;
  if (await run.environments.sharing()) return;
  // The notes are written after the records, so they are read before them.
  const [noted, revisions] = [readFolderNote(directory)?.live ?? [], readRevisions(run)];
  const root = config.read();
  const live = liveRecords(root, config.path).map(recordKey);
  const older = storedRecords(root, config.path).filter(
    ({ owner, revision = 0 }) => owner && Number(revisions[owner.id]) > revision,
  );
  const lost = new Set([...noted.filter((key) => !live.includes(key)), ...older.map(recordKey)]);
  if (lost.size === 0) return;
  throw new PurveyError("records_missing", `${config.path} has lost what the last run recorded of ${listOf(lost)}.`, {
    suggestion: `It was deleted, or an older one was restored. Restore the latest, with the state that goes with it.\nTo go on with it as it is, leaving unmanaged whatever it does not record, run: purvey layer accept -e ${name}`,
    category: "user",
  });
}

/** A rename keeps the id. Records that lead to nothing may be a copy's, and get a new one. */
function ownerFor({ project, environment }: Run, known: KnownLayer | undefined): LayerRecord["owner"] {
  const owner = known?.record.owner;
  const names = { project: project.name, environment: environment.name };
  const isKept = known && owner && (holdsResources(known) || isDeepStrictEqual(owner, { ...owner, ...names }));
  return { id: isKept ? owner.id : Date.now().toString(36) + Math.random().toString(36).slice(2), ...names };
}

function namesOf({ name, provider, path }: Layer): Pick<LayerRecord, "layer" | "provider" | "path"> {
  return { layer: name, provider, path };
}

/** Lists only what is live in every one of `versions`, so that a run killed between the two writes raises no alarm. */
function noteLiveRecords(run: Run, versions: readonly JsonObject[]): Promise<void> {
  const { project, environment } = run;
  const [first = [], ...rest] = versions.map((root) => liveRecords(root, environment.config.path));
  const live = first.map(recordKey).filter((key) => rest.every((records) => records.map(recordKey).includes(key)));
  // A copy that is only half emptied must still lead to its original.
  const isOwn = versions
    .flatMap((root) => layersIn(root, environment.config.path, environment.directory))
    .filter(holdsResources)
    .every(({ record: { owner } }) => owner?.environment === environment.name && owner.project === project.name);
  const here = { directory: environment.directory, inode: isOwn ? inodeOf(environment.directory) : undefined };
  return writeFolderNote(run, { ...((!isOwn && readFolderNote(environment.directory)) || here), live });
}

function liveRecords(root: JsonObject, source: string): LayerRecord[] {
  return storedRecords(root, source).filter(({ status }) => status === "live" || status === "destroying");
}
