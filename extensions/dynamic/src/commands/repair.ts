import { resolve } from "node:path";
import { listOf, plural } from "@purvey/base";
import { readJsonFile } from "@purvey/base/files";
import {
  adoptCreate,
  Ledger,
  labelOf,
  moveRecords,
  parseExport,
  retryCreates,
  selectRecord,
} from "@purvey/dynamic/internal/state";
import { type Call, chooseLayer, everyLayer, openWorkspace } from "./choose-layer.ts";
import { confirm, refusal } from "./confirm.ts";
import { printable } from "./inspect.ts";
import { versionKnownToHost } from "./recover.ts";

const maxExportBytes = 480 * 1024 * 1024;

export async function forget(call: Call, selectors: readonly string[], force: boolean): Promise<void> {
  const labels = await Ledger.change(await chooseLayer(call), async (ledger) => {
    const records = [...new Set(selectors.map((selector) => selectRecord(ledger.records(), selector)))];
    const labels = printable(records.map(labelOf).join(", "));
    if (!force) await confirm(call, `Forget ${labels}? Nothing is deleted, and Purvey will no longer manage it.`);
    for (const { key } of records) ledger.drop(key);
    return labels;
  });
  call.print(`Forgot ${labels}. Nothing was deleted.`);
}

export async function adopt(call: Call, selector: string, id: string): Promise<void> {
  const record = await Ledger.change(await chooseLayer(call), (ledger) => adoptCreate(ledger, selector, id));
  call.print(printable(`Adopted ${labelOf(record)}. The next provision reads it.`));
}

export async function retry(call: Call, selector: string | undefined, all: boolean): Promise<void> {
  if (all === (selector !== undefined)) throw refusal("invalid_arguments", "Name one resource, or give --all.");
  const records = await Ledger.change(await chooseLayer(call), (ledger) => retryCreates(ledger, selector));
  const labels = printable(records.map(labelOf).join(", "));
  call.print(labels ? `The next provision creates ${labels}.` : "No create is in doubt.");
}

export async function move(call: Omit<Call, "flags">, from: string, to: string): Promise<void> {
  const { layers, stateOf } = await openWorkspace(call);
  if (!layers.includes(to)) {
    const suggestion = layers.length > 0 ? `Its dynamic layers are ${listOf(layers)}.` : "Add the layer first.";
    throw refusal("unknown_layer", `azure.yaml has no dynamic layer "${to}".`, suggestion);
  }
  if (layers.includes(from)) {
    throw refusal(
      "layer_in_use",
      `azure.yaml still has the layer "${from}".`,
      "Rename it first, or it would create its resources again.",
    );
  }
  const count = await moveRecords(await stateOf(from), await stateOf(to));
  call.print(`Moved ${plural(count, "record")} to ${to ? `the layer "${to}"` : "the project's one layer"}.`);
}

export async function rekey(call: Call, generated: boolean, allLayers: boolean): Promise<void> {
  const passphrase = process.env.PURVEY_NEW_PASSPHRASE || undefined;
  if (generated === (passphrase !== undefined)) {
    throw refusal("invalid_arguments", "Either set PURVEY_NEW_PASSPHRASE or give --generated.");
  }
  const chosen = allLayers ? await everyLayer(call) : [await chooseLayer(call)];
  // An interrupted attempt leaves some under the new key already.
  const states = chosen.map((state) => ({ ...state, keyring: { ...state.keyring, newPassphrase: passphrase } }));
  for (const state of states) (await Ledger.read(state)).unlock();
  let count = 0;
  for (const state of states) {
    count += await Ledger.change(state, (ledger) => {
      const { length } = ledger.secrets();
      ledger.rekey({ ...state.keyring, passphrase });
      return length;
    });
  }
  const next = generated ? "" : " From now on set PURVEY_PASSPHRASE to the new passphrase.";
  call.print(
    count > 0 ? `Encrypted ${plural(count, "secret")} with the new key.${next}` : "The state holds no secrets.",
  );
}

export async function importAll(call: Call, file: string, force: boolean): Promise<void> {
  const document = readJsonFile(resolve(file), { maxBytes: maxExportBytes });
  if (document === undefined) throw refusal("file_not_found", `There is no file ${resolve(file)}.`, "Check the path.");
  const { stack, records } = parseExport(document, file);
  const state = await chooseLayer(call);
  const replace = (ledger: Ledger): void => {
    if (ledger.size > 0 && !force) {
      const suggestion = 'Keep a copy with "purvey dynamic state export", then add --force to replace them.';
      throw refusal("state_not_empty", `The layer already records ${plural(ledger.size, "resource")}.`, suggestion);
    }
    ledger.replace(stack, records);
  };
  await Ledger.change(state, replace, { known: await versionKnownToHost(call, state.layer) });
  const { name } = await call.client.environment.current();
  if (stack && stack.stack !== name) {
    call.warn(
      printable(`The records are of the stack "${stack.stack}", but this environment is "${name}".`),
      `getStack() gives "${name}" here, so a provision would change or replace whatever is named after the stack.`,
    );
  }
  call.print(`Imported ${plural(records.length, "record")}. Check them with "purvey provision --preview".`);
}
