import { PurveyError, plural } from "@purvey/base";
import { secretKey } from "../values/index.ts";
import { Ledger, type StateLocation } from "./ledger.ts";

/**
 * Moves a layer's local state to a shared store, with its secrets under the shared key. Rejects with the code
 * `state_conflict` if that would replace other records. `keepCopy` gets the local snapshot just before it is removed.
 * Resolves to whether there was anything to move.
 */
export function moveUp(
  local: StateLocation,
  shared: StateLocation,
  keepCopy: (snapshot: Uint8Array) => Promise<void>,
): Promise<boolean> {
  return Ledger.change(local, async (source) => {
    const snapshot = await local.store.read(local.layer, "snapshot");
    if (!snapshot || !source.stack) return false;
    await Ledger.change(shared, (target) => {
      if (target.size > 0) {
        // A move that was cut short left the same records in both.
        if (source.size === 0 || withoutSecrets(source) === withoutSecrets(target)) return;
        throw conflict(source, target);
      }
      if (source.secrets().length > 0) source.rekey(shared.keyring);
      if (source.stack) target.replace(source.stack, source.records());
    });
    await keepCopy(snapshot);
    source.replace({ ...source.stack, outputs: {} }, []);
    return true;
  });
}

/** Each encryption of a secret gives another text. */
function withoutSecrets(ledger: Ledger): string {
  return JSON.stringify(ledger.records(), (key, value: unknown) => (key === secretKey ? "" : value));
}

function conflict(source: Ledger, target: Ledger): PurveyError {
  const [here, there] = [source, target].map(({ place, size }) => `${place} records ${plural(size, "resource")}`);
  return new PurveyError("state_conflict", `There are two different states: ${here}, and ${there}. Both were kept.`, {
    suggestion:
      'To go on with the shared one, move the local file away; its resources are then no longer managed. To go on with the local one, run "purvey dynamic state export" without state.remote, move the file away, then run "purvey dynamic state import --force" with state.remote.',
    category: "user",
  });
}
