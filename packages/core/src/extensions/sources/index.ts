export { browseExtensions, describeExtension, type Listing } from "./browse.ts";
export { addSource } from "./catalog.ts";
export { displayLocation } from "./location.ts";
export { listSources, removeSource, tokenVariableOf } from "./source-settings.ts";
