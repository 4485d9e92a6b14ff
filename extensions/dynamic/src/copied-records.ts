import { basename, dirname, join } from "node:path";
import { PurveyError } from "@purvey/base";
import { listDirectory } from "@purvey/base/files";
import { Ledger } from "@purvey/dynamic/internal/state";
import type { LayerAddress } from "./layer-address.ts";
import { localState } from "./layer-state.ts";

/** An environment that was made by copying another's folder would change and delete that one's resources. */
export async function refuseCopiedRecords(address: LayerAddress, ledger: Ledger): Promise<void> {
  const [environments, name, origin] = [dirname(address.directory), basename(address.directory), ledger.stack?.stack];
  if (origin === undefined || origin === name || address.shared) return;
  if (!listDirectory(environments).some((entry) => entry.name === origin)) return;
  const original = await Ledger.read(localState({ ...address, directory: join(environments, origin) }));
  const isShared = ledger.records().some(({ kind, urn, id, outputs }) => {
    const twin = kind === "managed" ? original.current(urn) : undefined;
    return twin && twin.id === id && JSON.stringify(twin.outputs) === JSON.stringify(outputs);
  });
  if (!isShared) return;
  const message = `The dynamic resources that "${name}" records belong to the environment "${origin}", which still has them.`;
  throw new PurveyError("copied_records", message, {
    suggestion: `To give "${name}" resources of its own, delete the files dynamic.* in ${address.directory}.`,
    category: "user",
  });
}
