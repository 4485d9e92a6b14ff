export { azdVersion } from "./azd-version.ts";
export { isAzureHost } from "./azure-hosts.ts";
export { editProject, rewriteProject } from "./edit-project.ts";
export { expandAt, isServiceEnabled } from "./expand-setting.ts";
export { findProject } from "./find-project.ts";
export { hookNames } from "./known-keys.ts";
export { loadProject } from "./load-project.ts";
export type { Hook, Hooks, Layer, Project, ProjectLocation, RemoteState, Resource, Service } from "./project.ts";
export { findSharedStorage } from "./remote-state.ts";
