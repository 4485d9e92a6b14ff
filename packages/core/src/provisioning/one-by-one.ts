import { independent, runGraph, throwIfFailed } from "../graph/index.ts";
import type { Layer } from "../project/index.ts";

/** Works on layers in the order given. A failure stops it, and says which were finished. */
export async function oneByOne<T>(layers: readonly Layer[], work: (layer: Layer) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const graph = independent(layers);
  throwIfFailed("Layer", await runGraph(graph, 1, async (layer) => void results.push(await work(layer))));
  return results;
}
