// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job
import { openWindow } from "@purvey/test-support";
import { expect, test } from "vitest";
import { purvey } from "./confine.ts";
import { createProject, createProjectWith, valuesOf } from "./project.ts";

/** Sets the title and the clipboard, clears the screen in two spellings, hides, reverses, rings and backs up. */
const escapes = "\x1b]0;owned\x07\x1b]52;c;b3duZWQ=\x1b\\\x1b[2J\x9b2J\x1b[8m\u202e\x07\b";
/** In a provider's source, a word with those before it. */
const evil = (word: string) => JSON.stringify(`${escapes}${word}`);
const obeyed = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/;
const ourColors = /\x1b\[(?!8m)\d+m/g;

function expectPlain(output: string, words: string[]) {
  expect(output.replace(ourColors, "")).not.toMatch(obeyed);
  for (const word of words) expect(output).toContain(word);
}

const change = `{
  action: ${evil("my-action")}, name: ${evil("my-name")}, type: ${evil("my-type")},
  properties: [{ path: ${evil("my-path")}, before: ${evil("my-before")}, after: ${evil("my-after")} }],
}`;
const changeWords = ["my-action", "my-name", "my-type", "my-path", "my-before", "my-after"];
const provider = `
  preview: () => ({ changes: [${change}], summary: ${evil("my-summary")} }),
  deploy({ progress, warn }) {
    console.log(${evil("my-print")});
    progress(${evil("my-progress")});
    warn(${evil("my-warning")}, ${evil("my-advice")});
    return { outputs: { VALUE: ${evil("my-output")}, [${evil("my-key")}]: 1 } };
  },
  state: () => ({ resources: [${evil("my-id")}], drift: [${change}] }),
  destroy() {
    const links = [{ url: "https://example.com/" + ${evil("my-url")}, title: ${evil("my-title")} }];
    throw new PurveyError("failed", ${evil("my-error")}, { suggestion: ${evil("my-fix")}, links });
  },`;

test("no kind of a provider's text can drive the terminal, and its outputs are stored as they are", async () => {
  const sandbox = await createProjectWith(provider);
  for (const [args, words] of [
    ["provision --preview", [...changeWords, "my-summary"]],
    ["provision --debug", ["my-print", "my-progress", "my-warning", "my-advice", "my-output", "my-key"]],
    ["provision -o json", ["my-progress", "my-warning", "my-id"]],
    ["env refresh", changeWords],
    ["down --force", ["my-error", "my-fix", "my-url", "my-title"]],
  ]) {
    expectPlain((await sandbox.run(args.split(" "), { variables: { FORCE_COLOR: "1" } })).output, words);
  }
  expect(valuesOf(sandbox).VALUE).toBe(`${escapes}my-output`);
});

test("nor can a dynamic resource's name, id or values", async () => {
  const sandbox = createProject("dynamic", {
    "infra/index.ts": `
      import { dynamic } from "@purvey/dynamic";
      const provider = { create: async (outs) => ({ id: ${evil("my-id")}, outs }) };
      class Item extends dynamic.Resource {}
      new Item(provider, ${evil("my-name")}, { text: ${evil("my-text")} }, { protect: true });
      export const VALUE = ${evil("my-output")};`,
  });
  for (const [args, words] of [
    ["provision", ["my-name", "my-output"]],
    ["dynamic state list", ["my-name", "my-id"]],
    ["dynamic state show #1", ["my-name", "my-id", "my-text"]],
    ["dynamic state export", ["my-text"]],
    ["dynamic output", ["my-output"]],
    ["dynamic state forget #1 --force", ["my-name"]],
  ]) {
    expectPlain((await sandbox.run(args.split(" "))).output, words);
  }
});

test("nor can a question, on a real terminal", async (context) => {
  const sandbox = await createProjectWith(`async deploy({ client: { prompt }, progress }) {
    progress(${evil("my-progress")});
    await prompt.confirm(${evil("my-confirm")}, { help: ${evil("my-help")} });
    await prompt.select(${evil("my-select")}, [${evil("my-choice")}]);
    await prompt.multiSelect(${evil("my-multi")}, [${evil("my-box")}]);
    await prompt.text(${evil("my-text")}, { default: ${evil("my-default")} });
  }`);
  const window = openWindow(context, sandbox, [...purvey, "provision"], { rows: 50 });
  for (const question of [
    /my-confirm.*my-help/s,
    /my-select.*my-choice/s,
    /my-multi.*my-box/s,
    /my-text.*y-default/s,
  ]) {
    await window.waitFor(question);
    window.press("Enter");
  }
  expect(await window.waitFor("exit 0")).not.toMatch(/owned|2J|\u202e/);
  expect(window.query("#{pane_title} #{history_size} #{window_bell_flag}")).toMatch(/^(?!owned).* 0 0$/);
});
