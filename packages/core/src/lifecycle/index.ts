export { announceEnvironmentUpdate, raiseProjectEvent, raiseServiceEvent, startListeners } from "./events.ts";
export { validate } from "./validation.ts";
