import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { isRecord, type JsonObject } from "@purvey/base";
import { readObject } from "../config/index.ts";
import { SpareRecords } from "../values/index.ts";
import { readDotenvFile } from "./dotenv-parse.ts";
import { type LayerRecord, parseRecordKey, purveySection, recordKey, storedRecords } from "./layer-records.ts";
import { isEmptied, type LiveRecord, liveRecordFiles } from "./live-records.ts";

// azd and the first release of Purvey provision and destroy in the same folder, and keep no record. So a stored record
// is always read together with the traces that they do leave: the SDK's records, providers' notices, and outputs.

export interface KnownLayer {
  /** As it would be stored now. */
  record: LayerRecord;
  /** The provider's notice, if that counts any resource. */
  notice: Notice | undefined;
  /** What the SDK remembers of the layer. */
  ofSdk: JsonObject | undefined;
}

export interface Notice extends LiveRecord {
  fileName: string;
  /** The state file that it speaks for has gone. */
  isFileGone: boolean;
}

/** These find their state by the layer's `path`, and can read each other's. */
export const pathProviders: readonly string[] = ["opentofu", "terraform"];
/** These leave a notice of their resources, so the SDK's record alone is no sign that they have any. */
const countingProviders = ["dynamic", ...pathProviders];

/** Every layer that the environment in this folder has a record or a trace of. It writes nothing. */
export function knownLayers(directory: string): KnownLayer[] {
  const path = join(directory, "config.json");
  const root = readObject(path);
  root.purvey = new SpareRecords(directory).restore(root.purvey) ?? root.purvey ?? {};
  return layersIn(root, path, directory);
}

/** Like `knownLayers`, from the content of a config.json. Without a folder, that is all there is to go by. */
export function layersIn(root: JsonObject, source: string, directory?: string): KnownLayer[] {
  const stored = new Map(storedRecords(root, source).map((record) => [recordKey(record), record]));
  const sdkRecords = purveySection(root, "providers");
  const notices = new Map<string, Notice>();
  const emptied = new Set<string>();
  for (const [fileName, notice] of directory === undefined ? [] : liveRecordFiles(directory)) {
    const key = recordKey([...stored.values()].find((record) => isByPath(notice, record)) ?? notice);
    const file = notice.state && join(directory ?? "", notice.state.file);
    const isFileGone = file !== undefined && !existsSync(file);
    if (notice.count === 0 || (isFileGone && notices.has(key))) continue;
    if (file && !isFileGone && isEmptied(file)) emptied.add(key);
    else notices.set(key, { ...notice, fileName, isFileGone });
  }

  return [...new Set([...stored.keys(), ...notices.keys(), ...Object.keys(sdkRecords)])].map((key) => {
    const [record, notice, found] = [stored.get(key), notices.get(key), sdkRecords[key]];
    const ofSdk = isRecord(found) ? found : undefined;
    const known = (now: LayerRecord): KnownLayer => ({ record: now, notice, ofSdk });
    if (!record) return known(inferred(key, notice, ofSdk));
    if (ofSdk && (record.status === "down" || (record.isMarked && !ofSdk.recorded))) {
      // Another host has provisioned it anew, so even a copy now has resources of its own.
      const anew = inferred(key, notice, ofSdk);
      const outputs = { ...anew.outputs, ...record.outputs };
      const isOwn = directory === undefined || record.owner?.environment === basename(directory);
      return known({
        ...anew,
        outputs,
        owner: isOwn ? record.owner : undefined,
        revision: record.revision,
      });
    }
    if (record.status === "down") return known(record);
    if (record.isMarked ? !ofSdk : haveOutputsGone(record, directory)) {
      // A notice outlasts no down, so the SDK's record was only lost.
      if (!notice) return known({ ...record, status: "down", state: undefined });
    }
    if (emptied.has(key) && !notice) return known({ ...record, state: { ...record.state, resources: 0 } });
    return known(record.status === "started" && (notice || ofSdk) ? { ...record, status: "live" } : record);
  });
}

/** Whether there may be resources that only these records lead to. */
export function holdsResources({ record: { status, state, provider }, notice }: KnownLayer): boolean {
  if (notice && !notice.isFileGone) return true;
  // Only `dynamic` is sure to leave a notice before it makes anything.
  if (status === "started") return provider !== "dynamic";
  const isLapsed = notice !== undefined && state?.lineage === undefined;
  return (status === "live" || status === "destroying") && state?.resources !== 0 && !isLapsed;
}

export function isSamePath(a: string, b: string): boolean {
  const simplify = (path: string): string => posix.join(path.replaceAll("\\", "/"), "./");
  return simplify(a) === simplify(b);
}

function isByPath({ state }: LiveRecord, { provider, path, status }: LayerRecord): boolean {
  if (!state || path === undefined || status === "down") return false;
  return state.providers.includes(provider) && isSamePath(state.layerPath, path);
}

function inferred(key: string, notice: Notice | undefined, ofSdk: JsonObject | undefined): LayerRecord {
  const { provider, layer } = parseRecordKey(key);
  const keys = Array.isArray(ofSdk?.keys) ? ofSdk.keys.map(String) : [];
  return {
    layer,
    provider,
    status: "live",
    path: notice?.state?.layerPath,
    outputs: Object.fromEntries(keys.map((name) => [name, {}])),
    state: notice || countingProviders.includes(provider) ? { resources: notice?.count ?? 0 } : undefined,
  };
}

/** All that another host's `down` shows of a provider made without the SDK. A `.env` that is lost whole is no `down`. */
function haveOutputsGone({ outputs, isSaving }: LayerRecord, directory: string | undefined): boolean {
  const keys = Object.keys(outputs).filter((key) => outputs[key]?.checksum !== undefined && !outputs[key].user);
  if (directory === undefined || isSaving || keys.length === 0) return false;
  const values = readDotenvFile(join(directory, ".env"));
  return values !== undefined && values.size > 0 && !keys.some((key) => values.has(key));
}
