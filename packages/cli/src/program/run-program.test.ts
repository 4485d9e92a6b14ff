import { join } from "node:path";
import { PurveyError } from "@purvey/base";
import { temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { builtInCommands } from "../commands/index.ts";
import { fakeTerminal } from "../fixtures/fake-terminal.ts";
import { runProgram } from "./run-program.ts";

async function run(line, { env, isTTY, cwd = "/", broken } = {}) {
  const { terminal, printed } = fakeTerminal({ env, isTTY });
  const calls = [];
  const record = (invocation) => void calls.push(invocation);
  const make = {
    name: "make",
    aliases: ["mk"],
    summary: "Make a thing",
    args: { name: { description: "Its name", optional: true } },
    flags: { noState: { description: "Forget" }, tag: { description: "Label it", value: "tag", repeatable: true } },
    formats: ["table", "json"],
    examples: { "thing make a": "Make a" },
    run: record,
  };
  const words = { words: { description: "", variadic: true } };
  const commands = [
    { name: "thing", summary: "Things", commands: [make] },
    { name: "pack", summary: "Pack", flags: { output: { short: "o", value: "file", description: "" } }, run: record },
    { name: "exec", summary: "Run", passThrough: true, args: words, run: record },
    { name: "again", summary: "Nest", args: words, run: ({ runCommand, args }) => runCommand(args.words) },
    ...builtInCommands.filter(({ name }) => ["version", "__complete"].includes(name)),
  ];
  let loads = 0;
  const externalCommands = async () => {
    loads++;
    if (broken) throw new PurveyError("invalid_config", "The config is broken.");
    return [{ name: "added", summary: "From an extension", run: (invocation) => record(invocation) ?? 7 }];
  };
  const exitCode = await runProgram(line.split(" ").filter(Boolean), {
    program: { commands, externalCommands },
    terminal,
    cwd,
  });
  return { ...calls[0], ...printed, exitCode, loads };
}

test.for([
  "-e dev --debug -o json thing make a",
  "thing --environment=dev mk --debug a -ojson",
  "-e other thing make a -e=dev --output json --debug",
])("global flags stand anywhere: %s", async (line) => {
  expect(await run(line)).toMatchObject({
    context: { environmentName: "dev", debug: true },
    output: { format: "json" },
    args: { name: "a" },
    loads: 0,
  });
});

test("flags have their values, or the empty value of their kind", async () => {
  expect((await run("thing make")).flags).toEqual({ noState: false, tag: [] });
  expect((await run("thing make --no-state --tag a --tag b")).flags).toEqual({ noState: true, tag: ["a", "b"] });
  expect(await run("pack -o a.zip")).toMatchObject({ flags: { output: "a.zip" }, output: { format: "none" } });
});

test("a switch takes a value after a sign, and the last one counts", async () => {
  expect(
    await run("--debug=true thing make --no-state=1 --no-prompt --no-prompt=false", { isTTY: true }),
  ).toMatchObject({
    context: { debug: true, console: { canPrompt: true } },
    flags: { noState: true },
  });
  expect(await run("thing make --no-state --no-state=False --debug=f --tag --debug=true")).toMatchObject({
    context: { debug: false },
    flags: { noState: false, tag: ["--debug=true"] },
  });
  expect((await run("exec node --debug=true")).args.words).toEqual(["node", "--debug=true"]);
  await expect(run("thing make --debug=maybe")).rejects.toMatchObject({ code: "invalid_usage" });
});

test.for(["exec node -e 1 --debug -h", "exec -- node -e 1 --debug -h"])(
  "%s leaves the flags to the program",
  async (line) => {
    const context = { environmentName: undefined, debug: false };
    expect(await run(line)).toMatchObject({ args: { words: ["node", "-e", "1", "--debug", "-h"] }, context });
  },
);

test.for([
  ["thnig make -e dev", 'Unknown command "thnig".', "Did you mean thing?"],
  ["aded", 'Unknown command "aded".', "Did you mean added?"],
  ["thing mkae", 'Unknown command "mkae".', "Did you mean make?"],
  ["thing make --no-stat", 'Unknown flag "--no-stat".', "Did you mean --no-state?"],
  ["--debgu thing make", 'Unknown flag "--debgu".', "Did you mean --debug?"],
  ["thing make a b", "Too many arguments", '"purvey thing make --help"'],
  ["exec", 'Missing required argument "words".', '"purvey exec --help"'],
  ["thing make -e", 'The flag "-e, --environment <name>" needs a value.', "--help"],
  ["thing make -o yaml", 'has no output format "yaml"', '"table" or "json"'],
  ["constructor", 'Unknown command "constructor".', "--help"],
  ["-C nowhere thing make", "There is no folder", "--cwd"],
])("%s is refused", async ([line, message, suggestion]) => {
  await expect(run(line)).rejects.toMatchObject({
    message: expect.stringContaining(message),
    suggestion: expect.stringContaining(suggestion),
  });
});

test.for([
  ["", /Commands:\n {2}thing +Things\n.*added +From an extension/s],
  ["help", /added +From an extension/],
  ["thing", /Usage: purvey thing <command>.*make, mk +Make a thing/s],
  [
    "help thing make",
    /make.* \[flags] \[name].*Its name.*--no-state.*table \(default\), json.*# Make a\n {2}purvey thing make a/s,
  ],
  ["--version", /^purvey version \d+\.\d+\.\d+\n$/],
])('"%s" prints its help', async ([line, text]) => {
  expect(await run(line)).toMatchObject({ stdout: expect.stringMatching(text), stderr: "", exitCode: undefined });
});

test("the help survives a config that does not load", async () => {
  const expected = { stdout: expect.stringContaining("Commands:"), stderr: "WARNING: The config is broken.\n" };
  expect(await run("--help", { broken: true })).toMatchObject(expected);
});

test("an extension's command gets its arguments untouched, and the global flags among them count", async () => {
  expect(await run("--debug added go --odd -e dev -- -C nowhere")).toMatchObject({
    args: ["go", "--odd", "-e", "dev", "--", "-C", "nowhere"],
    context: { environmentName: "dev", debug: true, cwd: "/" },
    exitCode: 7,
  });
});

test("a command line run by another inherits its global flags", async () => {
  const cwd = temporaryDirectory({ "app/file": "" });
  const { context } = await run("-C app -e dev --no-prompt again -- thing make", { cwd, isTTY: true });
  expect(context).toMatchObject({ cwd: join(cwd, "app"), environmentName: "dev", console: { canPrompt: false } });
  expect((await run("again added")).exitCode).toBe(7);
});

test.for([
  ["", {}, true, true],
  ["", {}, false, false],
  ["--no-prompt", {}, true, false],
  ["--non-interactive", {}, true, false],
  ["", { AZD_NON_INTERACTIVE: "true" }, true, false],
  ["", { CI: "true" }, true, false],
  ["", { CI: "false" }, true, true],
  ["", { CI: "true", AZD_NON_INTERACTIVE: "false" }, true, true],
])('with "%s", %j and a terminal %s, prompts are %s', async ([flag, env, isTTY, canPrompt]) => {
  expect((await run(`thing make ${flag}`, { env, isTTY })).context.console.canPrompt).toBe(canPrompt);
});

test.for([
  ["word", "thing pack exec again version added"],
  ["word -e thing thing", "make"],
  ["word thing mk -o", "table json"],
  ["word thing make -e", "dev prod"],
  ["word thing make", ""],
  ["flag thing make a", "--environment --cwd --output --no-prompt --debug --no-state --tag --help"],
])('"%s" is completed with "%s"', async ([words, expected]) => {
  const cwd = temporaryDirectory({
    "azure.yaml": "",
    ".azure/dev/.env": "",
    ".azure/prod/.env": "",
    ".azure/config.json": "",
  });
  const { stdout } = await run(`__complete ${words}`, { cwd });
  expect(stdout.replace(/\t.*\n/g, " ").trim()).toBe(expected);
});

test("every example in the help parses", async () => {
  const flatten = (commands) => commands.flatMap((command) => [command, ...flatten(command.commands ?? [])]);
  const idle = (command) =>
    command.commands ? { ...command, commands: command.commands.map(idle) } : { ...command, run() {} };
  const program = { commands: builtInCommands.map(idle), externalCommands: async () => [] };
  const examples = flatten(builtInCommands).flatMap(({ examples = {} }) => Object.keys(examples));
  expect(examples.length).toBeGreaterThan(10);
  for (const example of examples) {
    const args = example.split(/ [>|]/)[0].match(/"[^"]*"|'[^']*'|\S+/g);
    await expect(
      runProgram(args, { program, terminal: fakeTerminal().terminal, cwd: "/" }),
      example,
    ).resolves.toBeUndefined();
  }
});
