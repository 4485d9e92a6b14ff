import type { LayerAddress } from "../layer-address.ts";

/**
 * Renews the lease of a job's thread from this one, until the returned function is called. The job's own timer stands
 * still while a provider blocks that thread, as `execSync` does.
 */
export async function keepLease({ shared, layer }: LayerAddress): Promise<() => void> {
  if (!shared) return () => {};
  const [{ sharedStore }, { renewalMs }] = await Promise.all([
    import("../layer-state.ts"),
    import("@purvey/dynamic/internal/blob-store"),
  ]);
  const store = sharedStore(shared);
  // The job finds out for itself if the lease is lost.
  const timer = setInterval(() => store.renewLease(layer).catch(() => {}), renewalMs).unref();
  return () => clearInterval(timer);
}
