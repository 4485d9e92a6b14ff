export { azdVersion, isAzureHost } from "./azure-yaml/azd.ts";
export { editProject, rewriteProject } from "./azure-yaml/edit-project.ts";
export { expandAt, isServiceEnabled } from "./azure-yaml/expand-setting.ts";
export { findProject, isFile } from "./azure-yaml/find-project.ts";
export { hookKinds, hookNames } from "./azure-yaml/known-keys.ts";
export { loadProject } from "./azure-yaml/load-project.ts";
export type {
  Hook,
  Hooks,
  Layer,
  Project,
  ProjectLocation,
  RemoteState,
  Resource,
  Service,
} from "./azure-yaml/project.ts";
export {
  hookKindFaults,
  layerChoices,
  layerCycleError,
  layerOrder,
  serviceOrder,
  unknownHookKind,
} from "./azure-yaml/references.ts";
export { findSharedStorage } from "./azure-yaml/remote-state.ts";
