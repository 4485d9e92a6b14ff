import { temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { startHost } from "../fixtures/scripted-host.ts";
import { ExtensionHost, PurveyError } from "../index.ts";

const echo = ({ args, flags, output, print }) => print(JSON.stringify({ ...args, ...flags, output }));
const extension = new ExtensionHost()
  .withCommand("state", { summary: "Summarise", run: echo })
  .withCommand("state show", {
    summary: "Show resources",
    examples: [{ description: "Show one", command: "state show web" }],
    args: { name: { description: "A resource" }, more: { description: "Others", optional: true, variadic: true } },
    flags: {
      all: { type: "boolean", short: "a", description: "Everything" },
      depth: { type: "number", default: 1, description: "How deep" },
      tag: { type: "strings", choices: ["red", "blue"], description: "Filter" },
    },
    json: true,
    run: echo,
  })
  .withCommand("key set", {
    summary: "Set",
    flags: { to: { type: "string", required: true, description: "To" } },
    run: () => 3,
  });

async function run(line, options = {}, of = extension) {
  const programDirectory = temporaryDirectory({
    "purvey.json": '{"manifest":{"id":"acme.kit","namespace":"acme.kit"}}',
  });
  const host = startHost(of, { args: line.split(" ").filter(Boolean), programDirectory, ...options });
  return { exitCode: await host.exited, ...host, ...host.printed };
}

const running = (command, line = "", options = {}) =>
  run(`go ${line}`, options, new ExtensionHost().withCommand("go", { summary: "", run: command }));

test.each([
  ["state", { output: "text" }],
  ["state show web", { name: "web", more: [], all: false, depth: 1, tag: [], output: "text" }],
  [
    "-e dev state --debug show a b -ao json --depth -2 --tag red --tag=blue",
    { more: ["b"], all: true, depth: -2, tag: ["red", "blue"], output: "json" },
  ],
  ["state show --all=false -- --help show", { name: "--help", more: ["show"], all: false }],
])("runs %s", async (line, expected) => {
  expect(JSON.parse((await run(line)).stdout)).toMatchObject(expected);
});

test.each([
  ["stat", 'There is no command "stat". Did you mean "state"?'],
  ["key get", 'There is no command "key get".'],
  ["state show", 'The argument <name> is missing. Run "purvey acme kit state show --help"'],
  ["state extra", '"extra" is one too many'],
  ["state show a --dept 1", 'no flag --dept. Did you mean "--depth"?'],
  ["state show a --constructor", "no flag --constructor"],
  ["state show a --depth x", '--depth must be a number, not "x"'],
  ["state show a --tag green", '--tag must be "red" or "blue"'],
  ["key set", "--to is required"],
  ["key set --to --debug", "--to needs a value"],
  ["state -o json", "cannot print -o json"],
])("refuses %s", async (line, expected) => {
  const { exitCode, reported, stdout } = await run(line);
  expect([exitCode, stdout]).toEqual([1, ""]);
  expect(`${reported[0].message} ${reported[0].suggestion}`).toContain(expected);
});

test.each([
  ["listen", {}, "reserved"],
  ["a  b", {}, "one space"],
  ["a", { flags: { output: { type: "string" } } }, "--output is reserved"],
  ["a", { flags: { each: { type: "string", short: "e" } } }, "-e is taken"],
  ["a", { args: { a: { variadic: true }, b: {} } }, "must be the last"],
  ["a", { args: { a: { optional: true }, b: {} } }, "follows the optional"],
])("refuses to define %s with %j", (name, definition, message) => {
  expect(() => new ExtensionHost().withCommand(name, definition)).toThrow(message);
});

test("help names the host that is running", async () => {
  expect((await run("state show -h", { purvey: false })).stdout).toMatchInlineSnapshot(`
    "Show resources

    Usage:
      azd acme kit state show <name> [more...] [flags]

    Arguments:
      name  A resource
      more  Others

    Flags:
      -a, --all             Everything
          --depth <number>  How deep (default: 1)
          --tag <value>     Filter (red, blue; repeatable)
      -o, --output <value>  The format of the result (text, json)

    Global flags:
      -e, --environment <value>  The environment to use
      -C, --cwd <value>          Run as if started in this folder
          --no-prompt            Never ask; take the default or fail
          --debug                Show details for troubleshooting
      -h, --help                 Show help

    Examples:
      # Show one
      azd acme kit state show web
    "
  `);
  expect((await run("")).stdout).toContain("Commands:\n  state       Summarise\n  state show  Show resources\n");
});

test("metadata nests the commands, and needs no host", async () => {
  const { id, commands } = JSON.parse((await run("metadata", { variables: { AZD_SERVER: undefined } })).stdout);
  expect(id).toBe("acme.kit");
  expect(commands).toMatchObject([
    { name: ["state"], subcommands: [{ name: ["state", "show"], args: [{ required: true }, { variadic: true }] }] },
    { name: ["key"], subcommands: [{ flags: [{ name: "to", type: "string", required: true }] }] },
  ]);
});

test("an exit code is passed on, and an error is left to the host to show", async () => {
  expect(await run("key set --to x")).toMatchObject({ exitCode: 3, reported: [] });
  const failed = await running(() => Promise.reject(new PurveyError("locked", "Locked.", { suggestion: "Wait." })));
  expect(failed).toMatchObject({ exitCode: 1, stderr: "", reported: [{ message: "Locked.", suggestion: "Wait." }] });
});

test.each([
  ["-e flag", { AZD_ENVIRONMENT: "variable" }, "flag"],
  ["", { AZD_ENVIRONMENT: "variable", AZURE_ENV_NAME: "other" }, "variable"],
])("every environment call names the chosen one (%s)", async (line, variables, expected) => {
  const { environmentNames, stdout } = await running(
    async ({ client, print }) => {
      await client.environment.set("A", "1");
      await client.environment.config.get("a");
      await (await client.service("environment")).setValue({ key: "B", value: "2" });
      print((await client.environment.current()).name);
    },
    line,
    { variables },
  );
  expect([...environmentNames, stdout.trim()]).toEqual(Array(5).fill(expected));
});

test("prompts deal in values, and a failed call is a PurveyError", async () => {
  const answers = [{ value: 1 }, { values: [{ value: "b" }] }];
  const { stdout, questions } = await running(
    async ({ client, print }) => {
      print(await client.prompt.select("One?", ["a", { value: "b", label: "Bee" }], { default: "a" }));
      print(await client.prompt.multiSelect("Some?", ["a", "b"], { default: ["a"] }));
      print(await client.prompt.text("Name?").catch(({ code }) => code));
      print(await (await client.service("account")).listSubscriptions({}).catch(({ code }) => code));
      print(await client.environment.set("my-key", "").catch(({ code }) => code));
    },
    "",
    { answers },
  );
  expect(stdout).toBe("b\nb\nprompt_required\nunimplemented\ninvalid_key\n");
  expect(questions).toMatchObject([
    { selectedIndex: 0 },
    { choices: [{ selected: true }, { selected: false }] },
    { required: true },
  ]);
});
