import type { FlagDefinition } from "./command.ts";

export interface GlobalFlags {
  environment?: string;
  cwd?: string;
  output?: string;
  noPrompt?: boolean;
  nonInteractive?: boolean;
  debug?: boolean;
}

export const globalFlags: Readonly<Record<keyof GlobalFlags, FlagDefinition>> = {
  environment: { short: "e", value: "name", description: "Use this environment" },
  cwd: { short: "C", value: "folder", description: "Run as if started in this folder" },
  output: { short: "o", value: "format", description: "Choose the output format" },
  noPrompt: { description: "Never ask: take the default, or fail" },
  nonInteractive: { description: "The same as --no-prompt", hidden: true },
  debug: { description: "Show what happens inside, with secrets masked" },
};

/** `--no-prompt` for `noPrompt`. */
export function longName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A switch's value in the spellings that azd takes, or undefined for any other text. */
export function parseSwitch(text: string | undefined): boolean | undefined {
  if (/^(1|t|true)$/i.test(text ?? "")) return true;
  return /^(0|f|false)$/i.test(text ?? "") ? false : undefined;
}

/**
 * Picks the global flags out of a command line whose other flags are unknown, as an extension's are. `commandIndex` is
 * the place of the first other word, or the line's length.
 */
export function scanGlobalFlags(args: readonly string[]): { flags: GlobalFlags; commandIndex: number } {
  const flags: Record<string, string | boolean | undefined> = {};
  let commandIndex: number | undefined;
  let index = 0;
  for (; index < args.length && args[index] !== "--"; index++) {
    const [, name, attached] = /^(--[^=]+|-[^-])(?:=?(.+)|=)?$/s.exec(args[index] ?? "") ?? [];
    const [key, flag] =
      Object.entries(globalFlags).find(
        ([key, { short }]) => name === longName(key) || (short && name === `-${short}`),
      ) ?? [];
    if (key === undefined) commandIndex ??= index;
    else if (!flag?.value) flags[key] = parseSwitch(attached) ?? true;
    else flags[key] = attached ?? (args[index]?.endsWith("=") ? "" : args[++index]);
  }
  return { flags, commandIndex: Math.min(commandIndex ?? index, args.length) };
}

/** An extension's command gets its arguments as typed, but for `--cwd`, which has been applied already. */
export function withoutCwdFlag(args: readonly string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const takesNext = (arg: string | undefined): boolean => arg === "--cwd" || arg === "-C";
  return args.filter((arg, index) => index >= end || !(/^(--cwd(=|$)|-C)/.test(arg) || takesNext(args[index - 1])));
}
