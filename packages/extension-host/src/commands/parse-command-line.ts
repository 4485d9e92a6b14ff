import { parseArgs } from "node:util";
import { didYouMean, listOf, PurveyError } from "@purvey/base";
import { valueIn } from "../client/environment-client.ts";
import type { ArgumentDefinitions, Command, FlagDefinition, FlagDefinitions } from "./command.ts";
import { hostFlags } from "./reserved.ts";

export type Commands = ReadonlyMap<string, Command>;

export type CommandLine =
  /** Of a command, of a group, or with no name of the whole extension. */
  | { kind: "help"; name: string }
  | { kind: "run"; command: Command; args: Record<string, unknown>; flags: Record<string, unknown> };

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];

/** `flags` includes the host's. Throws `usage` for a line that cannot be run. `program` is `purvey <namespace>`. */
export function parseCommandLine(commands: Commands, argv: readonly string[], program: string): CommandLine {
  const { name, rest, unknown } = findName(commands, argv);
  const command = commands.get(name);
  const refuse = (message: string, guess = ""): PurveyError =>
    new PurveyError("usage", message, {
      suggestion: `${guess}Run "${[program, name, "--help"].filter(Boolean).join(" ")}" to see how it is used.`,
      category: "user",
    });
  if (!command && unknown !== undefined) {
    throw refuse(
      `There is no command "${`${name} ${unknown}`.trim()}".`,
      didYouMean(unknown, childrenOf(commands, name)),
    );
  }

  const definitions = { ...command?.flags, ...hostFlags };
  const tokens = tokenize(rest, definitions);
  if (!command || tokens.some((token) => token.kind === "option" && ["help", "docs"].includes(token.name))) {
    return { kind: "help", name };
  }
  const flags = readFlags(tokens, definitions, refuse);
  const formats = ["text", "none", "table", "default", ...(command.json ? ["json"] : [])];
  if (!formats.includes(String(flags.output ?? "text"))) throw refuse(`"${name}" cannot print -o ${flags.output}.`);
  const positionals = tokens.flatMap((token) => (token.kind === "positional" ? [token.value] : []));
  return { kind: "run", command, flags, args: readArguments(positionals, command.args ?? {}, refuse) };
}

/** The words that can follow `name`, in order of registration. */
export function childrenOf(commands: Commands, name: string): string[] {
  const prefix = name ? `${name} ` : "";
  const below = [...commands.keys()].filter((other) => other.startsWith(prefix));
  return [...new Set(below.map((other) => other.slice(prefix.length).split(" ")[0] ?? ""))];
}

/** Follows the leading words as far as they name something. The host's flags may come between them. */
function findName(commands: Commands, argv: readonly string[]): { name: string; rest: string[]; unknown?: string } {
  const words = new Map<number, string>();
  const name = (): string => [...words.values()].join(" ");
  let unknown: string | undefined;
  for (const token of tokenize(argv, hostFlags)) {
    if (token.kind === "option" && Object.hasOwn(hostFlags, token.name)) continue;
    if (token.kind !== "positional" || !childrenOf(commands, name()).includes(token.value)) {
      unknown = argv[token.index];
      break;
    }
    words.set(token.index, token.value);
  }
  return { name: name(), rest: argv.filter((_, index) => !words.has(index)), unknown };
}

function tokenize(argv: readonly string[], flags: FlagDefinitions): Token[] {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { type, short }]) => [
      name,
      { type: type === "boolean" ? ("boolean" as const) : ("string" as const), ...(short ? { short } : {}) },
    ]),
  );
  return parseArgs({ args: [...argv], options, strict: false, tokens: true }).tokens;
}

type Refuse = (message: string, guess?: string) => PurveyError;

function readFlags(tokens: readonly Token[], definitions: FlagDefinitions, refuse: Refuse): Record<string, unknown> {
  const given = new Map<string, unknown[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const definition = valueIn(definitions, token.name);
    const known = Object.keys(definitions).map((name) => `--${name}`);
    if (!definition) throw refuse(`There is no flag ${token.rawName}.`, didYouMean(token.rawName, known));
    // In `--name --force` the value was forgotten. `--name=--force` means what it says.
    const value = !token.inlineValue && /^--?[a-z]/i.test(token.value ?? "") ? undefined : token.value;
    given.set(token.name, [...(given.get(token.name) ?? []), readFlag(token.rawName, value, definition, refuse)]);
  }
  const entries = Object.entries(definitions).map(([name, { type, required, default: fallback }]) => {
    const values = given.get(name);
    if (required && !values) throw refuse(`The flag --${name} is required.`);
    if (type === "strings") return [name, [...(values ?? fallback ?? [])]];
    return [name, values?.at(-1) ?? fallback ?? (type === "boolean" ? false : undefined)];
  });
  return Object.fromEntries(entries);
}

function readFlag(label: string, text: string | undefined, { type, choices }: FlagDefinition, refuse: Refuse): unknown {
  if (type === "boolean") return checkChoice(label, text ?? "true", ["true", "false"], refuse) === "true";
  if (text === undefined) throw refuse(`The flag ${label} needs a value.`);
  if (type !== "number") return checkChoice(label, text, choices, refuse);
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw refuse(`${label} must be a number, not "${text}".`);
  return Number(text);
}

function readArguments(
  given: readonly string[],
  definitions: ArgumentDefinitions,
  refuse: Refuse,
): Record<string, unknown> {
  const left = [...given];
  const entries = Object.entries(definitions).map(([name, { optional, variadic, choices }]) => {
    const taken = left
      .splice(0, variadic ? left.length : 1)
      .map((text) => checkChoice(`<${name}>`, text, choices, refuse));
    if (taken.length === 0 && !optional) throw refuse(`The argument <${name}> is missing.`);
    return [name, variadic ? taken : taken[0]];
  });
  if (left.length > 0) throw refuse(`The argument "${left[0]}" is one too many.`);
  return Object.fromEntries(entries);
}

function checkChoice(label: string, text: string, choices: readonly string[] | undefined, refuse: Refuse): string {
  if (!choices || choices.includes(text)) return text;
  throw refuse(`${label} must be ${listOf(choices, "or")}, not "${text}".`, didYouMean(text, choices));
}
