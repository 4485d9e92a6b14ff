import { PurveyError } from "@purvey/base";
import { CommanderError, Option, Command as Parser } from "commander";
import type { Command, CommandDefinition, CommandGroup, FlagDefinition } from "./command.ts";
import { type GlobalFlags, globalFlags, longName, parseSwitch } from "./global-flags.ts";
import { describeCommand, helpStyle } from "./help.ts";

export interface ParsedCommand {
  definition: CommandDefinition;
  /** Such as `purvey env list`. */
  path: string;
  args: Record<string, unknown>;
  flags: Record<string, unknown>;
  globals: GlobalFlags;
}

/** The command that a line names, or the help that it asks for. Throws `invalid_usage`. */
export function parseCommandLine(
  root: CommandGroup,
  args: readonly string[],
  columns: number,
): ParsedCommand | { help: string } {
  let parsed: ParsedCommand | undefined;
  let help = "";
  const globals: Record<string, unknown> = {};
  const write = (text: string): void => {
    help += text;
  };

  function configure(parser: Parser, command: Command, path: string): Parser {
    const isGroup = "commands" in command;
    const ownFlags = isGroup ? {} : (command.flags ?? {});
    parser.exitOverride((error) => {
      throw /^commander\.help/.test(error.code) ? error : usageError(error, path);
    });
    describeCommand(parser, command);
    for (const [key, flag] of Object.entries(ownFlags)) {
      parser.addOption(toOption(key, flag));
      if (!flag.value) acceptSwitchValues(parser, key, args, (value) => parser.setOptionValue(key, value));
    }
    for (const [key, flag] of Object.entries(globalFlags)) {
      if (Object.hasOwn(ownFlags, key)) continue;
      const option = toOption(key, key === "output" && !isGroup ? outputFlag(command) : flag);
      parser.addOption(option.helpGroup("Global flags:")).on(`option:${option.name()}`, (value?: string) => {
        // Of `-e=dev`, which azd takes, commander leaves the sign on the value.
        globals[key] = value?.replace(/^=/, "") ?? true;
      });
      if (!flag.value) acceptSwitchValues(parser, key, args, (value) => (globals[key] = value));
    }

    if (isGroup) {
      // Only the commands that the line mentions need their flags and subcommands.
      for (const child of command.commands) {
        const childParser = parser.command(child.name, { hidden: child.hidden }).aliases(child.aliases ?? []);
        childParser.summary(child.summary);
        const mentioned = [child.name, ...(child.aliases ?? [])].some((name) => args.includes(name));
        if (mentioned) configure(childParser, child, `${path} ${child.name}`);
      }
      return parser;
    }

    const ownArguments = Object.entries(command.args ?? {});
    for (const [key, { description, optional, variadic }] of ownArguments) {
      const name = `${longName(key).slice(2)}${variadic ? "..." : ""}`;
      parser.argument(optional ? `[${name}]` : `<${name}>`, description);
    }
    return parser.passThroughOptions(command.passThrough ?? false).action(() => {
      const given = parser.opts();
      parsed = {
        definition: command,
        path,
        args: Object.fromEntries(ownArguments.map(([key], index) => [key, parser.processedArgs[index]])),
        flags: Object.fromEntries(Object.entries(ownFlags).map(([key, flag]) => [key, given[key] ?? absent(flag)])),
        globals,
      };
    });
  }

  const parser = new Parser(root.name)
    .enablePositionalOptions()
    .configureHelp({ ...helpStyle, helpWidth: columns })
    .configureOutput({ writeOut: write, writeErr: write, outputError: () => {} })
    .addHelpOption(new Option("-h, --help", "Show this help").helpGroup("Global flags:"));
  try {
    configure(parser, root, root.name).parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  return parsed ?? { help: help.trimEnd() };
}

function toOption(key: string, flag: FlagDefinition): Option {
  const names = [flag.short && `-${flag.short},`, longName(key), flag.value && `<${flag.value}>`];
  const option = new Option(names.filter(Boolean).join(" "), flag.description).hideHelp(flag.hidden ?? false);
  // To commander, `--no-state` would be the opposite of a `--state`.
  option.negate = false;
  if (flag.choices) option.choices(flag.choices);
  if (flag.repeatable) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  return option;
}

/** azd takes `--force=false`. Commander has no such form, so each one that the line holds becomes a flag of its own. */
function acceptSwitchValues(parser: Parser, key: string, args: readonly string[], set: (value: boolean) => void): void {
  const prefix = `${longName(key)}=`;
  for (const word of new Set(args)) {
    const value = word.startsWith(prefix) ? parseSwitch(word.slice(prefix.length)) : undefined;
    if (value === undefined) continue;
    const option = new Option(word).hideHelp();
    parser.addOption(option).on(`option:${option.name()}`, () => set(value));
  }
}

function absent(flag: FlagDefinition): unknown {
  if (flag.repeatable) return [];
  return flag.value ? undefined : false;
}

function outputFlag({ formats }: CommandDefinition): FlagDefinition {
  const [first, ...others] = formats ?? [];
  const description = `Choose the output format: ${[`${first} (default)`, ...others].join(", ")}`;
  return { ...globalFlags.output, description, hidden: others.length === 0 };
}

/** Commander writes `error: unknown option '--froce'`, and `(Did you mean --force?)` on a second line. */
function usageError(error: CommanderError, path: string): PurveyError {
  const [, problem = "", guess] = /^(?:error: )?(.*?)\.?(?:\n\((Did you mean .*)\))?$/s.exec(error.message) ?? [];
  const sentence = problem
    .replace(/^option (.*) argument missing$/, "the flag $1 needs a value")
    .replace(/^(unknown )?option/, "$1flag")
    .replace(/'([^']*)'/g, '"$1"');
  return new PurveyError("invalid_usage", `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`, {
    suggestion: `${guess ? `${guess} ` : ""}Run "${path} --help" to see how it is used.`,
    category: "user",
  });
}
