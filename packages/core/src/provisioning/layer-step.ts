import type { Layer } from "../project/index.ts";
import type { Run } from "../session/run.ts";
import { runStep, type StepReporter } from "../step.ts";
import type { ProviderCall } from "./provider.ts";

/** Runs work on a layer as a step of its own, with the provider's progress on its line. */
export function layerStep<T>(
  { context }: Run,
  verb: string,
  { name, provider }: Layer,
  work: (call: ProviderCall, step: StepReporter) => Promise<T>,
): Promise<T> {
  context.signal.throwIfAborted();
  const title = name ? `${verb} ${name} (${provider})` : `${verb} with ${provider}`;
  return runStep(context, title, (step) => work({ signal: context.signal, progress: step.progress }, step));
}

/** For a call that has no line of its own. */
export function quietCall({ context }: Run): ProviderCall {
  return { signal: context.signal, progress() {} };
}
