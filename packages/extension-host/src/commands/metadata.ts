import { jsonFlag, usageOf } from "./help.ts";
import { type Commands, childrenOf } from "./parse-command-line.ts";

const flagTypes = { boolean: "bool", number: "int", string: "string", strings: "stringArray" };

/** The commands in the form of azd's `metadata.json`, which it reads for completion. */
export function commandMetadata(commands: Commands, id: string): object {
  return { schemaVersion: "1.0", id, commands: describeChildren(commands, "") };
}

function describeChildren(commands: Commands, parent: string): object[] {
  return childrenOf(commands, parent).map((word) => {
    const name = `${parent} ${word}`.trim();
    const command = commands.get(name);
    const group = { name: name.split(" "), short: "", subcommands: describeChildren(commands, name) };
    if (!command) return { ...group, short: childrenOf(commands, name).join(", ") };
    return {
      ...group,
      short: command.summary,
      long: command.description,
      usage: usageOf(name, command),
      examples: command.examples,
      args: Object.entries(command.args ?? {}).map(([name, { description, optional, variadic, choices }]) => ({
        name,
        description,
        required: !optional,
        variadic,
        validValues: choices,
      })),
      flags: Object.entries({ ...command.flags, ...(command.json ? jsonFlag : {}) }).map(([name, flag]) => ({
        name,
        shorthand: flag.short,
        description: flag.description,
        type: flagTypes[flag.type],
        default: flag.default,
        required: flag.required,
        validValues: flag.choices,
      })),
    };
  });
}
