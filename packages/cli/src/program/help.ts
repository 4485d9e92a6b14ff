import type { HelpConfiguration, Command as Parser } from "commander";
import { colors } from "../terminal/colors.ts";
import { textWidth } from "../terminal/text-width.ts";
import type { Command } from "./command.ts";

export const helpStyle: HelpConfiguration = {
  displayWidth: textWidth,
  styleTitle: colors.bold,
  styleSubcommandText: colors.cyan,
  styleOptionText: colors.cyan,
  subcommandTerm: (parser) => [parser.name(), ...parser.aliases()].join(", "),
};

/** Gives a command's parser the words of its help. */
export function describeCommand(parser: Parser, command: Command): void {
  parser.description([`${command.summary}.`, command.description].filter(Boolean).join("\n\n"));
  if ("commands" in command) parser.usage("<command> [flags]").helpCommand("help [command]", "Show a command's help");
  const examples = Object.entries(command.examples ?? {}).map(
    ([line, purpose]) => `  ${colors.dim(`# ${purpose}`)}\n  purvey ${line}`,
  );
  if (examples.length > 0) parser.addHelpText("after", `\n${colors.bold("Examples:")}\n${examples.join("\n\n")}`);
}
