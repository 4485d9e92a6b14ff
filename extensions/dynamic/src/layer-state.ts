import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileError, readTextFile, writeFileAtomic } from "@purvey/base/files";
import { LocalStore, layerFileName, type StateLocation } from "@purvey/dynamic/internal/state";
import type { LayerAddress } from "./layer-address.ts";

/** The one place that chooses a layer's store and the source of its key. */
export async function locateState({
  directory,
  layer,
  passphrase,
  keyFile,
  underCi,
}: LayerAddress): Promise<StateLocation> {
  return {
    store: new LocalStore(directory),
    layer,
    keyring: { passphrase, keyFile, mayGenerate: !underCi },
    reportCount: (count) => writeLiveMarker(directory, layer, count),
  };
}

/** Tells the host, which does not know our format, that removing the environment would orphan resources. */
async function writeLiveMarker(directory: string, layer: string, count: number): Promise<void> {
  const path = join(directory, layerFileName(layer, "live.json"));
  const text = `${JSON.stringify({ version: 1, provider: "dynamic", layer, count })}\n`;
  try {
    if (count === 0) rmSync(path, { force: true });
    else if (readTextFile(path) !== text) await writeFileAtomic(path, text);
  } catch (cause) {
    throw fileError(cause, "update", path);
  }
}
