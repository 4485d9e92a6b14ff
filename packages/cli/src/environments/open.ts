import type { Context } from "@purvey/core";
import { type Environment, EnvironmentStore, requireEnvironment } from "@purvey/core/internal/environment";
import { findProject } from "@purvey/core/internal/project";

/** Needs only the place of azure.yaml, so the `env` commands are quick and work while that file is broken. */
export function openStore(context: Context): EnvironmentStore {
  return new EnvironmentStore(context, findProject(context).path);
}

export function openEnvironment(context: Context): Promise<Environment> {
  return requireEnvironment(context, openStore(context));
}
