import { PurveyError } from "@purvey/base";
import { BlobContainer } from "@purvey/base/azure";
import { writeFileAtomic } from "@purvey/base/files";
import { BlobStore } from "@purvey/dynamic/internal/blob-store";
import { LocalStore, moveUp, type StateLocation } from "@purvey/dynamic/internal/state";
import type { LayerAddress, SharedAddress } from "./layer-address.ts";
import { LiveMarker } from "./live-marker.ts";

/** The one place that chooses a layer's store and the source of its key. Moves local state up to a shared store. */
export async function locateState(address: LayerAddress, warn: (message: string) => void): Promise<StateLocation> {
  const { directory, layer, shared } = address;
  const marker = new LiveMarker(directory, layer);
  const local = localState(address);
  const storedAt = marker.storedAt();
  if (!shared) {
    if (storedAt) throw storedElsewhere(storedAt, '"state.remote" is not set', marker);
    return { ...local, reportCount: (count) => marker.save(marker.text(count)) };
  }

  const store = sharedStore(shared);
  const url = `${shared.storage.url}/${shared.environment}/`;
  if (storedAt && storedAt !== url && !(await store.layers()).includes(layer)) {
    throw storedElsewhere(storedAt, `"state.remote" now leads to ${url}`, marker);
  }
  const state: StateLocation = {
    store,
    layer,
    // A generated key would stay on this machine.
    keyring: { passphrase: address.passphrase },
    async reportCount(count) {
      const text = marker.text(count, url);
      await store.replaceBeside(layer, "live.json", text === undefined ? undefined : Buffer.from(text));
      await marker.save(text);
    },
  };
  if ((await local.store.layers()).includes(layer)) {
    const copy = `${local.store.locate(layer, "snapshot")}.${new Date().toISOString().replace(/[-:.]/g, "")}.bak`;
    if (await moveUp(local, state, (snapshot) => writeFileAtomic(copy, snapshot))) {
      warn(`The local state of dynamic resources has moved to ${url}. A copy stays in ${copy}.`);
    }
  }
  return state;
}

/** What the environment's folder holds, whether or not state is shared. */
export function localState({ directory, layer, passphrase, keyFile, underCi }: LayerAddress): StateLocation {
  return { store: new LocalStore(directory), layer, keyring: { passphrase, keyFile, mayGenerate: !underCi } };
}

export function sharedStore({ storage, environment, leaseId }: SharedAddress): BlobStore {
  return new BlobStore(new BlobContainer(storage), environment, { leaseId });
}

/** Going on would create everything a second time. A renamed project gets here, as its name is the default container. */
function storedElsewhere(storedAt: string, change: string, marker: LiveMarker): PurveyError {
  return new PurveyError("state_elsewhere", `The dynamic resources are recorded at ${storedAt}, but ${change}.`, {
    suggestion: `Point "state.remote" at that account and set its "containerName". To do without those records, delete ${marker.path}.`,
    category: "user",
  });
}
