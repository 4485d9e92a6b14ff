import { type Outputs, secret, unknown } from "@purvey/extension-host";
import type { Plan, State } from "./formats.ts";
import { type ExactValue, marksAny, toJson } from "./json.ts";
import type { Job } from "./run-tool.ts";

export function outputsOf(state: State | undefined, job: Job): Outputs {
  const outputs = Object.entries(state?.values?.outputs ?? {});
  return Object.fromEntries(outputs.map(([name, { value, sensitive }]) => [name, outputOf(value, sensitive, job)]));
}

/** The outputs as they will be. A targeted plan mentions only some of them. */
export function plannedOutputsOf({ prior_state, output_changes = {} }: Plan, job: Job): Outputs {
  const changed = Object.entries(output_changes).map(([name, { after, after_unknown, after_sensitive }]) => {
    if (!marksAny(after_unknown)) return [name, outputOf(after, marksAny(after_sensitive), job)];
    return [name, marksAny(after_sensitive) ? secret(unknown) : unknown];
  });
  return { ...outputsOf(prior_state, job), ...Object.fromEntries(changed) };
}

/**
 * As in azd, the text "null" counts as no value, and a sensitive output is stored. It is sealed instead if it holds a
 * sealed secret, or with `sealOutputs`.
 */
function outputOf(value: ExactValue | undefined, isSensitive: boolean, { secrets, sealed, context }: Job): unknown {
  if (value === undefined || value === null || value === "null") return undefined;
  const output = typeof value === "object" ? toJson(value) : value;
  const text = String(output);
  if (!isSensitive && !secrets.areIn(text)) return output;
  return secret(output, { store: !context.config.sealOutputs && !sealed.areIn(text) });
}
