import { PurveyError } from "@purvey/base";
import { type Dependencies, independent, runGraph } from "@purvey/base/graph";
import { requiredVariablesIn, variablesIn } from "@purvey/base/variables";
import type { Layer } from "@purvey/project";
import type { Parameter, Provider } from "../providers/provider.ts";
import type { Run } from "../run.ts";
import { describeInferred, inferOrder, type LayerFlow } from "./layer-order.ts";
import type { LayerProviders } from "./layer-providers.ts";
import { quietCall } from "./layer-step.ts";

/** After these, a fresh process could do the layer's work, and in an order that ignores what the layer reads and gives. */
const lostProcessCodes = ["extension_exited", "extension_timeout", "extension_not_started", "stream_closed"];

export interface LayerPlan {
  order: Dependencies<Layer>;
  /** Empty for a run of one layer, which needs no order. */
  flows: ReadonlyMap<Layer, LayerFlow>;
}

/** Asks each layer's provider what it reads and gives, and orders the layers by that and by `dependsOn`. */
export async function planLayers(run: Run, layers: readonly Layer[], providers: LayerProviders): Promise<LayerPlan> {
  if (layers.length === 1) return { order: independent(layers), flows: new Map() };
  const found = new Map<Layer, LayerFlow>();
  const { failed } = await runGraph(independent(layers), run.providers.concurrency, async (layer) => {
    run.context.signal.throwIfAborted();
    found.set(layer, await flowOf(run, layer, providers));
  });
  run.context.signal.throwIfAborted();
  if (failed[0]) throw failed[0].error;
  const flows = new Map(layers.map((layer) => [layer, found.get(layer) as LayerFlow]));
  const { order, inferred } = inferOrder(flows);
  for (const edge of inferred) run.context.events.emit("notice", describeInferred(edge, inferred));
  return { order, flows };
}

/** For a preview: a stand-in for each value that the layer lacks, and that one of these layers may give. */
export function standInsFor(
  run: Run,
  { flows }: LayerPlan,
  layer: Layer,
  producers: readonly Layer[],
): Record<string, string> {
  const lookup = run.environment.lookup();
  const before = [...flows].filter(([producer]) => producers.includes(producer));
  const declared = before.flatMap(([producer, { outputs }]) => outputs.map((key) => standIn(producer, key)));
  const [silent] = before.findLast(([, { outputs }]) => outputs.length === 0) ?? [];
  const guessed = silent ? missingVariables(run, layer).map((key) => standIn(silent, key)) : [];
  return Object.fromEntries([...guessed, ...declared].filter(([key]) => lookup(key) === undefined));
}

async function flowOf(run: Run, layer: Layer, providers: LayerProviders): Promise<LayerFlow> {
  const { events } = run.context;
  const call = quietCall(run);
  // A layer may be unable to answer until those before it have run. If its fault is real, its own turn will show it.
  const unanswered = (error: unknown): undefined => {
    if (isLostProcess(error)) throw error;
    events.emit("debug", `Layer "${layer.name}" could not describe itself: ${PurveyError.from(error).message}`);
  };
  const standIns = Object.fromEntries(missingVariables(run, layer).map((key) => standIn(layer, key)));
  const ask = async (provider: Provider): Promise<{ parameters?: Parameter[]; outputs?: string[] }> => ({
    parameters: await provider.parameters?.(call).catch(unanswered),
    outputs: await provider.plannedOutputs?.(call).catch(unanswered),
  });
  const { parameters = [], outputs = [] } = (await providers.with(layer, call, ask, standIns).catch(unanswered)) ?? {};
  return { reads: [...variablesIn(layer.config), ...parameters.flatMap(({ keys }) => keys)], outputs };
}

function isLostProcess(error: unknown): boolean {
  return PurveyError.is(error) && (lostProcessCodes.includes(error.code) || isLostProcess(error.cause));
}

/** The variables without which the layer's config cannot be expanded: those that are unset and have no default. */
function missingVariables({ environment }: Run, { config }: Layer): string[] {
  const lookup = environment.lookup();
  return requiredVariablesIn(config).filter((key) => lookup(key) === undefined);
}

export function standIn(producer: Layer, key: string): [key: string, value: string] {
  return [key, `${producer.name}--${key}`];
}
