import { PurveyError, plural } from "@purvey/base";
import { Ledger, type StateLocation } from "@purvey/dynamic/internal/state";

/** Going on after a layer was renamed would create everything in it a second time, and lose track of the first. */
export async function refuseOrphanedRecords(state: StateLocation, currentLayers: readonly string[]): Promise<void> {
  for (const layer of await state.store.layers()) {
    if (layer === state.layer || currentLayers.includes(layer)) continue;
    const { size } = await Ledger.read({ ...state, layer });
    if (size === 0) continue;
    const owner = layer ? `the layer "${layer}"` : "the project's one unnamed layer";
    const message = `This environment records ${plural(size, "dynamic resource")} for ${owner}, which azure.yaml no longer has.`;
    throw new PurveyError("orphaned_records", message, {
      suggestion: `If it was renamed, run: purvey dynamic state move "${layer}" "${state.layer}"\nOtherwise put it back and run "purvey down${layer && ` ${layer}`}" to delete them.`,
      category: "user",
    });
  }
}
