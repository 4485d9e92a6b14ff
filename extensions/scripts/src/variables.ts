import type { JsonValue } from "@purvey/extension-host";
import { expandConfig, type Lookup } from "@purvey/extension-host/variables";
import type { Script } from "./script.ts";

/** They would let a script act as this extension. */
const hostAccess = ["AZD_SERVER", "AZD_ACCESS_TOKEN"];

export function textOf(value: JsonValue): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Lays `sources` on each other, then the script's `env`, then its `secrets`. Each may refer to all that is below it. */
export function variablesFor(
  script: Script,
  sources: readonly Readonly<Record<string, JsonValue | undefined>>[],
  platform: NodeJS.Platform,
): Record<string, string> {
  const variables = new Map<string, string>();
  // Windows ignores the case of a name: its PATH is spelt Path.
  const lookup: Lookup = (name) =>
    platform === "win32"
      ? [...variables].findLast(([other]) => other.toUpperCase() === name.toUpperCase())?.[1]
      : variables.get(name);
  for (const [name, value] of sources.flatMap(Object.entries)) {
    if (value !== undefined && !hostAccess.includes(name)) variables.set(name, textOf(value));
  }
  for (const section of ["env", "secrets"] as const) {
    // In order of name, since the order of azure.yaml does not survive the trip from azd.
    for (const [name, written] of Object.entries(script[section]).sort(([a], [b]) => (a < b ? -1 : 1))) {
      const key = `${script.key}.${section}.${name}`;
      variables.set(name, String(expandConfig({ [key]: written }, lookup)[key]));
    }
  }
  return Object.fromEntries(variables);
}
