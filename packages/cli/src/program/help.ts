import type { Help, HelpConfiguration, Command as Parser } from "commander";
import { colors } from "../terminal/colors.ts";
import { textWidth } from "../terminal/text-width.ts";
import type { Command } from "./command.ts";

export const helpStyle: HelpConfiguration = {
  displayWidth: textWidth,
  styleTitle: colors.bold,
  subcommandTerm: (parser) => [parser.name(), ...parser.aliases()].join(", "),
  formatHelp,
};

/** Commander's own layout puts the flags first, although the commands are what a newcomer looks for. */
function formatHelp(parser: Parser, help: Help): string {
  const termWidth = help.padWidth(parser, help);
  const item = (term: string, meaning: string): string => help.formatItem(colors.cyan(term), termWidth, meaning, help);
  const flags = (heading: string | undefined): string[] =>
    help
      .visibleOptions(parser)
      .filter((flag) => flag.helpGroupHeading === heading)
      .map((flag) => item(help.optionTerm(flag), help.optionDescription(flag)));
  const sections = {
    "Commands:": help.visibleCommands(parser).map((child) => item(help.subcommandTerm(child), child.summary())),
    "Arguments:": help.visibleArguments(parser).map((argument) => item(argument.name(), argument.description)),
    "Flags:": flags(undefined),
    "Global flags:": flags("Global flags:"),
  };
  return [
    `${colors.bold("Usage:")} ${help.commandUsage(parser).replace("[options]", "[flags]")}\n`,
    `${help.boxWrap(parser.description(), help.helpWidth ?? 80)}\n`,
    ...Object.entries(sections).flatMap(([heading, items]) => help.formatItemList(heading, items, help)),
  ].join("\n");
}

/** Gives a command's parser the words of its help. */
export function describeCommand(parser: Parser, command: Command): void {
  parser.description([`${command.summary}.`, command.description].filter(Boolean).join("\n\n"));
  if ("commands" in command) parser.usage("<command> [flags]").helpCommand(false);
  const examples = Object.entries(command.examples ?? {}).map(
    ([line, purpose]) => `  ${colors.dim(`# ${purpose}`)}\n  purvey ${line}`,
  );
  if (examples.length > 0) parser.addHelpText("after", `\n${colors.bold("Examples:")}\n${examples.join("\n\n")}`);
}
