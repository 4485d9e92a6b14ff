import type { Context } from "@purvey/core";
import type { ExternalCommand } from "../program/command.ts";

/** The commands that extensions add. */
export function externalCommands(_context: Context): ExternalCommand[] {
  return [];
}
