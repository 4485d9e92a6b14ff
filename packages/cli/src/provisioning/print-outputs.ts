import type { Outputs, Output as ProviderOutput } from "@purvey/core";
import type { Output } from "../terminal/output.ts";

const mask = "********";
const maxValueLength = 200;

/** The closing table of a provision or a refresh, or with `-o json` azd's result for them. */
export function printOutputs(
  output: Output,
  layers: readonly { outputs: Outputs; resourceIds: readonly string[] }[],
  moreJson: object = {},
): void {
  const merged = new Map(layers.flatMap(({ outputs }) => Object.entries(outputs)));
  const sorted = [...merged].sort(([one], [other]) => (one < other ? -1 : 1));
  if (output.format === "json") {
    output.json({
      outputs: Object.fromEntries(
        sorted.map(([name, { type, value, secret }]) => [
          name,
          { type: type === "bool" ? "boolean" : type, value: secret ? mask : value },
        ]),
      ),
      resources: layers.flatMap(({ resourceIds }) => resourceIds.map((id) => ({ id }))),
      ...moreJson,
    });
  } else if (sorted.length > 0) {
    const { bold, cyan } = output.colors;
    output.line(`\n${bold("Outputs")}`);
    output.table(
      sorted.map(([name, value]) => [cyan(name), shown(output, value)]),
      { indent: 2 },
    );
  }
}

/** A long value is left out, not cut: a cut could fall inside a secret, whose first half would then escape masking. */
function shown({ colors }: Output, { value, secret }: ProviderOutput): string {
  if (secret)
    return `${mask} ${colors.dim(secret === "stored" ? "(secret, in clear in .env)" : "(secret, not in .env)")}`;
  return value.length > maxValueLength ? colors.dim(`(${value.length} characters; see "purvey env get-value")`) : value;
}
