import { didYouMean, listOf } from "@purvey/extension-host/text";
import * as z from "zod/mini";

export type Kind = "sh" | "pwsh";
export type Phase = "provision" | "destroy";
export type Variables = Record<string, string | number | boolean>;

export interface Settings {
  name?: string;
  run?: string;
  kind?: Kind;
  shell?: Kind;
  env?: Variables;
  secrets?: Variables;
  continueOnError?: boolean;
  timeout?: number;
}

export interface Entry extends Settings {
  windows?: Settings;
  posix?: Settings;
}

export type Config = Partial<Record<Phase, Entry[]>>;

const kind = z.enum(["sh", "pwsh"], 'must be "sh" or "pwsh"');
const variables = z.record(
  z.string().check(z.regex(/^[^=\0]+$/)),
  z.union([z.string(), z.number(), z.boolean()], "must be text; put it in quotes"),
  { error: ({ code }) => (code === "invalid_key" ? 'must be a name without "="' : "must map names to values") },
);

const settings = {
  name: option(z.string("must be text"), "What progress and errors call the script."),
  run: option(
    z.string("must be the path of a script").check(z.minLength(1, "must be the path of a script")),
    "The script's file, from the project's folder.",
  ),
  kind: option(kind, "What runs the script. By default the file's ending decides."),
  shell: option(kind, "Another name for kind."),
  env: option(variables, "Variables for the script. They may refer to the environment and to earlier outputs."),
  secrets: option(variables, "Like env, but masked wherever the script prints them."),
  continueOnError: option(z.boolean("must be true or false"), "Turns the script's failure into a warning."),
  timeout: option(
    z.number("must be a number of seconds, such as 600").check(z.positive("must be more than 0 seconds")),
    "The seconds after which the script, and all that it started, is stopped.",
  ),
};

const platform = mapping(settings, "{ run: scripts/setup.ps1 }");
const entry = mapping(
  {
    ...settings,
    windows: option(platform, "Laid over the other keys on Windows."),
    posix: option(platform, "Laid over the other keys on Linux and macOS."),
  },
  "{ run: scripts/setup.sh }",
);
const list = z.array(entry, "must be a list, such as [{ run: scripts/setup.sh }]");

export const configSchema: z.ZodMiniType<Config> = mapping(
  {
    provision: option(list, "The scripts that provision runs, in order."),
    destroy: option(list, "The scripts that down runs, in order."),
  },
  "{ provision: [] }",
).check(
  z.refine(
    ({ provision, destroy }) => Boolean(provision ?? destroy),
    'needs a list of scripts, such as "provision: [{ run: scripts/setup.sh }]"',
  ),
  z.meta({ anyOf: [{ required: ["provision"] }, { required: ["destroy"] }] }),
);

function option<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema).check(z.describe(description));
}

function mapping<T extends z.core.$ZodLooseShape>(shape: T, example: string): z.ZodMiniObject<T, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `cannot have ${listOf(issue.keys, "or")}. ${didYouMean(issue.keys[0] ?? "", keys)}The keys are ${listOf(keys)}.`
        : `must be a mapping, such as ${example}`,
  });
}
