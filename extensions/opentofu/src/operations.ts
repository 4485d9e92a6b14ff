import { existsSync, renameSync, rmSync } from "node:fs";
import {
  assertPlanned,
  type Change,
  type ChangeContext,
  type DeployContext,
  type DeployResult,
  type DestroyResult,
  type PreviewResult,
  PurveyError,
  type StateResult,
} from "@purvey/extension-host";
import { writeFileAtomic } from "@purvey/extension-host/files";
import { blameStandIns, countChanges, summarizeChanges } from "@purvey/extension-host/tools";
import { changesOf, driftOf, outputChangesOf } from "./changes.ts";
import { apply, init, type Planned, plan, readState, readVersion } from "./commands.ts";
import type { Plan, State } from "./formats.ts";
import { availableVariables, backendSettings, keysRead, moduleVariables, warnOfIgnoredVariables } from "./inputs.ts";
import { claimState, makePrivate, recordState, useVariables } from "./job.ts";
import { type ExactObject, toJson } from "./json.ts";
import { outputsOf, plannedOutputsOf } from "./outputs.ts";
import type { Job } from "./run-tool.ts";
import { isEncrypted, lastVariables, lostVariable, saveVariables, unsavedNames } from "./saved-variables.ts";
import { resourceIds } from "./state.ts";
import { refuseOthersState, refuseOtherWorkspace, refuseUnreadState } from "./state-checks.ts";
import { noteLiveResources, type Version } from "./state-files.ts";
import { generatedText, refuseEmptiedModule } from "./synth.ts";
import { checkSelection, orphanedOutputs, type Selection } from "./targets.ts";

export async function preview(job: Job, request: Selection & Pick<ChangeContext, "refresh">): Promise<PreviewResult> {
  const { context, workspace, secrets } = job;
  try {
    const { content } = await planProvision(job, request);
    const changes = listedChanges(job, content);
    const otherwise = changes.length > 0 ? "Only outputs change." : context.host === "azd" ? "No changes." : undefined;
    return {
      changes,
      summary: summarizeChanges(changesOf(content, secrets)) ?? otherwise,
      outputs: plannedOutputsOf(content, job),
      drift: request.refresh ? driftOf(content, secrets) : undefined,
    };
  } catch (error) {
    const warn = (message: string): void => void job.warnings.add(message);
    return blameStandIns(
      error,
      { ...context, warn },
      {
        keys: keysRead(workspace, context),
        faults: ["tool_failed", "invalid_json", "backend_unknown", "synth_incomplete"],
        failure: "The module could not be planned",
      },
    );
  }
}

export async function deploy(job: Job, request: Selection & Pick<DeployContext, "plan">): Promise<DeployResult> {
  const { context, secrets } = job;
  const planned = await planProvision(job, request);
  assertPlanned(request.plan, listedChanges(job, planned.content));
  const unsaved = unsavedNames(job);
  await saveVariables(job, unsaved);
  job.lockFile.keep();
  // A plan with no changes is applied too, which saves what the tool has learnt in refreshing.
  const state = await applyPlan(job, planned, { unsaved });
  const changes = changesOf(planned.content, secrets);
  const isIdle = changes.length + outputChangesOf(planned.content, secrets).length === 0;
  return {
    outputs: outputsOf(state, job),
    skipped: isIdle && !context.options.ignoreDeploymentState,
    counts: countChanges(changes),
  };
}

/** Drift is found with a plan, which records nothing, so it is found again until it is mended. */
export async function refresh(
  job: Job,
  { findDrift, outputsOnly }: { findDrift: boolean; outputsOnly?: boolean },
): Promise<StateResult> {
  if (hasNoState(job)) return {};
  await open(job, { ...availableVariables(job.workspace, job.context), ...lastVariables(job) });
  const state = await readState(job);
  const ids = resourceIds(state);
  if (!outputsOnly) await noteLiveResources(job.workspace, job.context.options.name, ids.length);
  const drift = findDrift && ids.length > 0 ? await readDrift(job) : [];
  return { outputs: outputsOf(state, job), resources: ids.map((id) => job.secrets.hide(id)), drift };
}

/** The tool refuses to plan the deletion of a resource with `prevent_destroy`. */
export async function previewDestroy(job: Job, selection: Selection): Promise<Change[]> {
  const planned = await planDestroy(job, selection);
  return planned ? changesOf(planned.content, job.secrets) : [];
}

/** `shown` is what the user was told would go. */
export async function destroy(
  job: Job,
  selection: Selection,
  shown: readonly Change[] | undefined,
): Promise<DestroyResult> {
  const planned = await planDestroy(job, selection);
  if (!planned) return {};
  const changes = changesOf(planned.content, job.secrets);
  assertPlanned(shown && { changes: shown, allows: "nondestructive" }, changes);
  const state = await applyPlan(job, planned);
  // Outputs that azd's own provider wrote are known from the state alone.
  const before = Object.keys({ ...planned.content.prior_state?.values?.outputs, ...planned.content.output_changes });
  const gone = before.filter((name) => !Object.hasOwn(state.values?.outputs ?? {}, name));
  return {
    removeKeys: [...gone, ...(selection.targets ? orphanedOutputs(planned.content) : [])],
    counts: countChanges(changes),
  };
}

/** The version of a state that only the tool can read. */
export async function backendVersion(
  job: Job,
  { isInitialized }: { isInitialized: boolean },
): Promise<Version | undefined> {
  const variables = { ...lastVariables(job), ...availableVariables(job.workspace, job.context) };
  await (isInitialized ? useVariables(job, variables) : open(job, variables));
  return readVersion(job);
}

/** Readies the tool, once it is sure that the state is this layer's and that there is no other. */
async function open(job: Job, variables: ExactObject, upgrade?: boolean): Promise<void> {
  const { workspace, context } = job;
  refuseOtherWorkspace(workspace, context);
  refuseUnreadState(workspace, context);
  await useVariables(job, variables);
  await init(job, { upgrade });
  await refuseOthersState(workspace, context, () => readVersion(job));
}

async function planProvision(job: Job, { targets, replace }: Selection): Promise<Planned> {
  const { workspace, context } = job;
  warnOfIgnoredVariables(workspace, context);
  if (workspace.isLocal && workspace.module.namesStatePath) {
    context.warn(
      `The backend of ${workspace.layerPath} names a path, but the resources are recorded in ${workspace.stateFile}, which stays in use.`,
      "Move that file to the path, or take the path out of the backend. A state that is already at the path records other resources.",
    );
  }
  await open(job, moduleVariables(workspace, context), context.config.upgrade);
  const planned = await plan(job, { targets, replace });
  checkSelection(job, planned.content, { targets, replace });
  refuseEmptiedModule(job, planned.content);
  return planned;
}

/** Undefined if there is nothing to plan from. */
async function planDestroy(job: Job, { targets }: Selection): Promise<Planned | undefined> {
  const { workspace, context } = job;
  let planned: Planned | undefined;
  if (hasNoState(job)) {
    refuseUnreadState(workspace, context);
  } else {
    await open(job, lastVariables(job) ?? moduleVariables(workspace, context));
    const lost = lostVariable(job);
    // The layer that gave the value may have gone down after this one, which must not block the next down.
    if (lost && !isEmpty(await readState(job))) throw lost;
    if (!lost) planned = await plan(job, { destroy: true, targets });
  }
  checkSelection(job, planned?.content ?? {}, { targets });
  return planned;
}

/** Purvey compares the planned outputs with the environment itself, so only those that go are listed for it. */
function listedChanges({ context, secrets }: Job, content: Plan): Change[] {
  const outputs = outputChangesOf(content, secrets).filter(
    ({ action }) => context.host === "azd" || action === "remove",
  );
  return [...changesOf(content, secrets), ...outputs];
}

/** The outputs are worth having even where a plan cannot be made, as with no access to the resources. */
async function readDrift(job: Job): Promise<Change[]> {
  try {
    return driftOf((await plan(job)).content, job.secrets);
  } catch (error) {
    job.context.signal.throwIfAborted();
    job.warnings.add(`${job.workspace.layerPath} could not be checked for drift: ${PurveyError.from(error).message}`);
    return [];
  }
}

async function applyPlan(job: Job, { content, file }: Planned, record?: { unsaved: string[] }): Promise<State> {
  const atMost = Math.max(content.resource_changes?.length ?? 0, resourceIds(content.prior_state).length);
  await claimState(job, atMost, record);
  try {
    await apply(job, file);
  } catch (error) {
    // If the state cannot be read now, what was claimed stands.
    await recordState(job).catch(() => {});
    throw error;
  }
  await keepFiles(job, file);
  const state = await readState(job);
  await recordState(job, resourceIds(state).length);
  return state;
}

/** Leaves the plan and the backend's settings where azd leaves them, unless they would unseal a secret or a state. */
async function keepFiles({ workspace, context, variables, sealed }: Job, planFile: string): Promise<void> {
  const settings = toJson(backendSettings(workspace, { ...context, warn() {} }));
  if (sealed.areIn(settings + toJson(variables) + generatedText(workspace.tool, context))) {
    for (const path of [workspace.planFile, workspace.backendFile]) rmSync(path, { force: true });
    return;
  }
  makePrivate(planFile);
  // A plan holds the variables and the whole state, and is encrypted only if the module asks for that as well.
  if (isEncrypted(workspace) || context.config.sealOutputs) rmSync(workspace.planFile, { force: true });
  else renameSync(planFile, workspace.planFile);
  if (settings !== "{}") await writeFileAtomic(workspace.backendFile, settings, { mode: 0o600 });
}

function hasNoState({ workspace }: Job): boolean {
  return workspace.isLocal && !existsSync(workspace.stateFile);
}

function isEmpty(state: State): boolean {
  return resourceIds(state).length + Object.keys(state.values?.outputs ?? {}).length === 0;
}
