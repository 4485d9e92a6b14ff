export { azdVersion } from "./azd-version.ts";
export { findProject } from "./find-project.ts";
export { loadProject } from "./load-project.ts";
export type { Hook, Hooks, Layer, Project, ProjectLocation, RemoteState, Resource, Service } from "./project.ts";
export { isServiceEnabled } from "./service-condition.ts";
