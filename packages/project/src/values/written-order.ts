import { isRecord, type JsonObject, type JsonValue } from "@purvey/base";
import { projectFileIn } from "../azure-yaml/find-project.ts";

/**
 * A layer's `config` with its keys in the order of azure.yaml. azd sends them in an order that differs from run to run,
 * so a provider that makes text of a setting would find it changed, and might replace a resource.
 */
export async function inWrittenOrder(projectPath: string, layer: string, config: JsonObject): Promise<JsonObject> {
  const file = projectFileIn(projectPath);
  return file === undefined ? config : (orderedLike(config, await writtenConfig(file, layer)) as JsonObject);
}

async function writtenConfig(file: string, name: string): Promise<unknown> {
  const { readYamlFile } = await import("../yaml/index.ts");
  let root: unknown;
  try {
    root = readYamlFile(file)?.json();
  } catch {
    // azd has accepted the file, so its values stand, and sorting still gives one order.
    return undefined;
  }
  const infra = memberOf(root, "infra");
  const grouped = itemsOf(memberOf(root, "layers")).flatMap((group) => itemsOf(memberOf(group, "infra")));
  const layers = [...itemsOf(memberOf(infra, "layers")), ...grouped];
  return memberOf(name ? layers.find((layer) => String(memberOf(layer, "name")) === name) : infra, "config");
}

/** Keys that `written` lacks come last, sorted. */
function orderedLike(value: JsonValue, written: unknown): JsonValue {
  if (Array.isArray(value)) return value.map((item, index) => orderedLike(item, itemsOf(written)[index]));
  if (!isRecord(value)) return value;
  const known = Object.keys(isRecord(written) ? written : {}).filter((key) => Object.hasOwn(value, key));
  const keys = new Set([...known, ...Object.keys(value).sort()]);
  return Object.fromEntries([...keys].map((key) => [key, orderedLike(value[key] ?? null, memberOf(written, key))]));
}

function memberOf(value: unknown, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
