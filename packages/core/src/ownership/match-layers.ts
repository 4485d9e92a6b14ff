import type { Layer } from "@purvey/project";
import { holdsResources, isSamePath, type KnownLayer, pathProviders, recordKey } from "@purvey/project/environment";

/** What an environment knows, set against the layers that azure.yaml has now. */
export interface Matches {
  /** The record may still have the name or the provider that the layer had before. */
  present: Map<Layer, KnownLayer>;
  /** Those that no layer answers for, and that may have resources. */
  left: KnownLayer[];
}

export function matchLayers(layers: readonly Layer[], all: readonly KnownLayer[]): Matches {
  const present = new Map<Layer, KnownLayer>();
  const left: KnownLayer[] = [];
  const byName = new Map(layers.map((layer) => [layer.name, layer]));
  const rank = (known: KnownLayer): number =>
    Number(holdsResources(known)) + Number(known.record.status !== "down") - Number(known.record.status === "started");
  for (const known of all.toSorted((a, b) => rank(b) - rank(a))) {
    const layer = layerOf(layers, byName.get(known.record.layer), known);
    if (layer && !present.has(layer)) present.set(layer, known);
    else if (holdsResources(known)) left.push(known);
  }
  return { present, left: left.filter((known) => !followState(known, present)) };
}

export function keyOf({ provider, name }: Layer): string {
  return recordKey({ provider, layer: name });
}

function layerOf(
  layers: readonly Layer[],
  namesake: Layer | undefined,
  { record, notice }: KnownLayer,
): Layer | undefined {
  const readers = notice?.state?.providers ?? (pathProviders.includes(record.provider) ? pathProviders : undefined);
  const isAble = ({ provider }: Layer): boolean => (readers ?? [record.provider]).includes(provider);
  const named = namesake && isAble(namesake) ? namesake : undefined;
  const path = notice?.state?.layerPath ?? record.path;
  if (!readers || path === undefined) return named;
  // A state in a backend does not care for the path, and one whose file has gone may have been moved by hand.
  const atPath = layers.find((layer) => isAble(layer) && isSamePath(layer.path, path));
  return atPath ?? (notice && !notice.isFileGone ? undefined : named);
}

/** A provider's own command, such as `dynamic state move`, has moved the state if its notice is now with a new layer. */
function followState({ record, notice, ofSdk }: KnownLayer, present: Matches["present"]): boolean {
  if ((notice && !notice.isFileGone) || !record.state) return false;
  const [layer, heir] =
    [...present].find(
      ([{ provider }, other]) =>
        provider === record.provider && other.notice && (!other.record.owner || other.record.status === "down"),
    ) ?? [];
  if (!layer || !heir?.notice) return false;
  const state = { resources: heir.notice.count };
  present.set(layer, { record: { ...record, state }, notice: heir.notice, ofSdk: heir.ofSdk ?? ofSdk });
  return true;
}
