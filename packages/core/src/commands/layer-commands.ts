import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { didYouMean, isRecord, listOf, PurveyError } from "@purvey/base";
import { discard, isInside, renamePath, writeFileAtomic } from "@purvey/base/files";
import { describeLayer, layerArgument } from "@purvey/base/ownership";
import type { Layer } from "@purvey/project";
import {
  holdsResources,
  isSamePath,
  type KnownLayer,
  knownLayers,
  liveRecordFiles,
  purveySection,
  recordKey,
} from "@purvey/project/environment";
import type { CommandScope } from "../command-scope.ts";
import { LayerProviders } from "../layers/layer-providers.ts";
import { quietCall } from "../layers/layer-step.ts";
import { findCopy } from "../ownership/copied-records.ts";
import { stateFiles } from "../ownership/forget-layers.ts";
import type { LayerStatus } from "../ownership/operations.ts";
import { withLayers } from "../ownership/ownership.ts";
import {
  claimRecords,
  editRecords,
  moveRecords,
  readMatches,
  refuseLostRecords,
  updateRecord,
} from "../ownership/records.ts";
import { isLostState, StateChecks } from "../ownership/state-versions.ts";
import type { Provider } from "../providers/provider.ts";
import { namedLayer } from "../provisioning/select-layers.ts";
import type { Run } from "../run.ts";
import { runExtensionCommand } from "./run-extension-command.ts";

export async function listLayers(run: Run): Promise<LayerStatus[]> {
  const copy = await findCopy(run, knownLayers(run.environment.directory));
  if (copy) run.context.events.emit("warning", copy.message, copy.suggestion);
  const { present, left } = readMatches(run);
  const statusOf = (known: KnownLayer | undefined): Pick<LayerStatus, "status" | "resources" | "outputs"> => {
    if (!known || (known.record.status === "down" && !holdsResources(known)))
      return { status: "not provisioned", resources: undefined, outputs: [] };
    const { record, notice } = known;
    return {
      status: record.status === "started" ? "unfinished" : "live",
      resources: notice?.count ?? record.state?.resources,
      outputs: Object.keys(record.outputs).sort(),
    };
  };
  return [
    ...run.project.layers.map((layer) => ({
      name: layer.name,
      provider: layer.provider,
      inProject: true,
      ...statusOf(present.get(layer)),
    })),
    ...left.map((known) => ({
      name: known.record.layer,
      provider: known.record.provider,
      inProject: false,
      ...statusOf(known),
    })),
  ];
}

export async function moveLayer(scope: CommandScope, run: Run, from: string, to: string): Promise<void> {
  const target = namedLayer(run.project, to);
  await refuseCopy(run);
  await refuseLostRecords(run);
  await withLayers(run, "layer move", [{ name: from, provider: target.provider }, target], async (_, history) => {
    const followed = readMatches(run).present.get(target)?.record.layer === from && from !== to;
    await claimRecords(run);
    if (followed) return;
    const source = sourceOf(run, from, target);
    await history.during(to, async () => {
      // State first: should the run be killed in between, the next finds the record by the state.
      await moveState(scope, run, source, target);
      await editRecords(run, (root) => {
        // The one in `source` has its long numbers rounded.
        const ofSdk = purveySection(root, "providers")[recordKey(source.record)];
        moveRecords(run, root, [[target, isRecord(ofSdk) ? { ...source, ofSdk } : source]]);
      });
      return {};
    });
  });
}

/** Resolves to a sentence on each loss. */
export async function acceptState(run: Run, name: string | undefined): Promise<string[]> {
  const chosen = name === undefined ? run.project.layers : [namedLayer(run.project, name)];
  const copy = await findCopy(run, knownLayers(run.environment.directory));
  // Accepting one layer's loss says nothing of whose project this is, and the other way round.
  const isRename = copy?.code === "project_in_doubt" && name === undefined;
  if (copy && !isRename) throw copy;
  const losses = isRename
    ? [`The resources that environment "${run.environment.name}" records are this project's.`]
    : [];
  await refuseLostRecords(run).catch((error) => {
    if (!PurveyError.is(error, "records_missing")) throw error;
    losses.push(error.message);
  });
  await withLayers(run, "layer accept", chosen, async (_, history) => {
    await claimRecords(run);
    if (isRename) return;
    const { present } = readMatches(run);
    await LayerProviders.use(run, false, async (providers) => {
      for (const layer of chosen.filter((one) => present.get(one)?.record.state)) {
        await history.during(layer.name, async () => {
          const loss = await providers.with(layer, quietCall(run), (provider) => acceptLayer(run, layer, provider));
          if (loss) losses.push(loss);
          return { skipped: !loss };
        });
      }
    });
  });
  return losses;
}

async function acceptLayer(run: Run, layer: Layer, provider: Provider): Promise<string | undefined> {
  try {
    await new StateChecks(run).check(layer, provider);
    return undefined;
  } catch (error) {
    if (!isLostState(error)) throw error;
    const notice = readMatches(run).present.get(layer)?.notice;
    // It counts what is lost, and the provider leaves a new one in its next run.
    if (notice) {
      if (notice.storedAt)
        await (await run.environments.sharing())?.moveOut(
          run.environment.name,
          notice.fileName,
          run.environment.directory,
        );
      discard(join(run.environment.directory, notice.fileName));
    }
    await updateRecord(run, layer, () => ({ state: undefined }));
    return error.message;
  }
}

async function refuseCopy(run: Run): Promise<void> {
  const copy = await findCopy(run, knownLayers(run.environment.directory));
  if (copy) throw copy;
}

function sourceOf(run: Run, from: string, target: Layer): KnownLayer {
  const { present, left } = readMatches(run);
  const named = left.filter(({ record }) => record.layer === from);
  const source = named.find(({ record }) => record.provider === target.provider) ?? named[0];
  if (!source) {
    if (run.project.layers.some(({ name }) => name === from))
      throw refusal(
        "layer_in_use",
        `azure.yaml still has the ${describeLayer(from)}.`,
        "Rename it first, or it would create its resources again.",
      );
    const names = left.map(({ record }) => record.layer);
    const choice =
      names.length > 0 ? `Those that have left azure.yaml are ${listOf(names)}.` : 'See "purvey layer list".';
    throw refusal(
      "unknown_layer",
      `Environment "${run.environment.name}" records no resources of the ${describeLayer(from)}.`,
      didYouMean(from, names) + choice,
    );
  }
  const occupant = present.get(target);
  if (occupant && holdsResources(occupant)) {
    throw refusal(
      "state_not_empty",
      `The ${describeLayer(target.name)} already has resources of its own.`,
      `Records can only be moved to a layer that has none. Run "purvey down" on one of the two, or "purvey layer forget ${layerArgument(target.name)}".`,
    );
  }
  const { notice, record } = source;
  if (notice && !(notice.state?.providers ?? [record.provider]).includes(target.provider)) {
    throw refusal(
      "provider_differs",
      `The provider "${target.provider}" cannot read the state that "${record.provider}" keeps.`,
      `Put the earlier provider back and run "purvey down", or import the resources by hand after "purvey layer forget ${layerArgument(from)}".`,
    );
  }
  return source;
}

/** What a provider keeps outside its `store`. */
async function moveState(scope: CommandScope, run: Run, { record, notice }: KnownLayer, target: Layer): Promise<void> {
  if (!notice) return;
  const { context, environment } = run;
  const { directory } = environment;
  if (record.provider === "dynamic") {
    const exitCode = await runExtensionCommand(scope, "purvey.dynamic", [
      "state",
      "move",
      "--",
      record.layer,
      target.name,
    ]);
    if (exitCode !== 0) throw new PurveyError("move_failed", "The state of the dynamic resources was not moved.");
    return;
  }
  const notices = [...liveRecordFiles(directory)].filter(([, { state, ...other }]) =>
    notice.state
      ? state && isSamePath(state.layerPath, notice.state.layerPath)
      : recordKey(other) === recordKey(notice),
  );
  for (const [fileName, { state, ...rest }] of notices) {
    if (state) {
      for (const file of stateFiles(state.file))
        await moveStateFile(run, join(directory, file), join(directory, target.path, relative(state.layerPath, file)));
      // The provider names its notice after the path, and leaves a new one in its next run.
      discard(join(directory, fileName));
    } else {
      await writeFileAtomic(
        join(directory, fileName),
        `${JSON.stringify({ version: 1, ...rest, layer: target.name })}\n`,
      );
      context.events.emit(
        "warning",
        `The provider "${record.provider}" keeps records of its own, which Purvey cannot move.`,
        "If it keeps them under the layer's name, move them before you provision.",
      );
    }
  }
}

async function moveStateFile({ context, environment }: Run, from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  if (existsSync(to) || !isInside(environment.directory, to))
    throw refusal(
      "state_not_moved",
      `${from} cannot be moved to ${to}.`,
      "That must be a path in the environment's folder at which there is no file.",
    );
  mkdirSync(dirname(to), { recursive: true });
  await renamePath(from, to, { platform: context.platform });
}

function refusal(code: string, message: string, suggestion: string): PurveyError {
  return new PurveyError(code, message, { suggestion, category: "user" });
}
