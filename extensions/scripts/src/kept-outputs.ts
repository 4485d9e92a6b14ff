import type { JsonObject, Store } from "@purvey/extension-host";
import type { Output } from "./outputs-file.ts";

/** What a layer's scripts have given since the last destroy, in failed runs too. */
export type KeptOutputs = {
  values: JsonObject;
  /** Of a secret, only the name is kept. */
  secretNames: string[];
};

export function keptOutputs(store: Store): KeptOutputs {
  return store.get<KeptOutputs>("outputs") ?? { values: {}, secretNames: [] };
}

export async function keepOutputs(store: Store, outputs: ReadonlyMap<string, Output>): Promise<void> {
  if (outputs.size === 0) return;
  const kept = keptOutputs(store);
  const values = new Map(Object.entries(kept.values));
  const secretNames = new Set(kept.secretNames);
  for (const [name, { value, isSecret }] of outputs) {
    if (isSecret) {
      secretNames.add(name);
      values.delete(name);
    } else {
      secretNames.delete(name);
      values.set(name, value);
    }
  }
  await store.set("outputs", { values: Object.fromEntries(values), secretNames: [...secretNames] });
}
