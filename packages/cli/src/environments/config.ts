import { type JsonObject, PurveyError } from "@purvey/base";
import { parseJsonInto } from "@purvey/base/files";
import type { Context } from "@purvey/core";
import type { Invocation } from "../program/command.ts";
import { openEnvironment } from "./open.ts";

export async function get({ context, output }: Invocation, path: string): Promise<void> {
  const { config } = await openEnvironment(context);
  const json = config.getJson(path, 2);
  if (json === undefined) {
    throw new PurveyError("key_not_found", `There is no "${path}" in ${config.path}.`, {
      suggestion: `Check the path, or set it with "purvey env config set ${path} <value>".`,
    });
  }
  output.raw(`${json}\n`);
}

export async function set(context: Context, path: string, value: string): Promise<void> {
  const { config } = await openEnvironment(context);
  await (isJsonValue(value) ? config.setJson(path, value) : config.set(path, value));
}

export async function unset(context: Context, path: string): Promise<void> {
  await (await openEnvironment(context)).config.unset(path);
}

/** As in azd, `null` is text, and so is a number too large to store, such as the id `1234e567`. */
function isJsonValue(text: string): boolean {
  try {
    const holder: JsonObject = {};
    parseJsonInto(holder, "value", text, "The value");
    return holder.value !== null;
  } catch {
    return false;
  }
}
