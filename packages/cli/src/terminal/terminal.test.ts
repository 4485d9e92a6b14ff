import { PurveyError } from "@purvey/base";
import { expect, test } from "vitest";
import { fakeTerminal } from "../fixtures/fake-terminal.ts";
import { createOutput } from "./output.ts";

function sayEverything(terminal, text) {
  const { events } = terminal;
  const output = createOutput(terminal, "none");
  const step = { title: text };
  events.emit("stepStarted", step);
  events.emit("stepProgress", step, text);
  events.emit("stepFinished", step, "skipped", text);
  events.emit("notice", text);
  events.emit("warning", text, text);
  events.emit("debug", text);
  output.line(text);
  output.table([[text]]);
  terminal.showFailure(new PurveyError("failed", text, { suggestion: text, links: [{ url: text }] }));
}

test.for([false, true])("every kind of text is cleaned and masked (on a terminal: %s)", (isTTY) => {
  const { terminal, printed } = fakeTerminal({ isTTY, env: { NO_COLOR: "1" } });
  terminal.configure({ debug: true });
  terminal.events.emit("secret", "hunter2");
  sayEverything(terminal, "<hun\x1b[0mter2\x1b]0;x\x07>");
  const all = printed.stdout + printed.stderr;
  expect(all).not.toMatch(/<hun|ter2/);
  expect(all).not.toContain("\x1b");
  expect(all.match(/<\*\*\*>/g)).toHaveLength(14);
});

test("with JSON, every message is a line of JSON on stderr", () => {
  const { terminal, printed } = fakeTerminal({ isTTY: true });
  terminal.configure({ json: true, debug: true });
  sayEverything(terminal, "text");
  createOutput(terminal, "json").json({ a: "\x9b" });
  expect(printed.stdout).toBe('{\n  "a": "\\u009b"\n}\n');
  const messages = printed.stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(messages).toHaveLength(10);
  expect(messages[9]).toEqual({ error: "text", message: "text", suggestion: "text", links: [{ url: "text" }] });
  expect(messages[0]).toEqual({
    type: "consoleMessage",
    timestamp: expect.any(String),
    data: { message: "text...\n" },
  });
});

test("a command that prints data has stdout to itself, and exact results are not masked", () => {
  const { terminal, printed } = fakeTerminal();
  const output = createOutput(terminal, "none");
  terminal.configure({ printsData: true });
  terminal.events.emit("secret", "hunter2");
  terminal.events.emit("notice", "Created");
  terminal.events.emit("debug", "unasked");
  output.raw("hunter2\x1b\r\n");
  output.json("hunter2");
  output.json("hunter2", { exact: true });
  expect(printed).toEqual({ stdout: 'hunter2\x1b\r\n"***"\n"hunter2"\n', stderr: "Created\n" });
});

test.for([
  [{}, true, true],
  [{}, false, false],
  [{ NO_COLOR: "1" }, true, false],
  [{ TERM: "dumb" }, true, false],
  [{ FORCE_COLOR: "1" }, false, true],
  [{ FORCE_COLOR: "0" }, true, false],
])("with %j and a terminal %s, colour is %s", ([env, isTTY, colored]) => {
  const { terminal, printed } = fakeTerminal({ env, isTTY });
  const output = createOutput(terminal, "none");
  output.line(output.colors.green("ok"));
  expect(printed.stdout).toBe(colored ? "\x1b[32mok\x1b[0m\n" : "ok\n");
});

test("a table lines up wide, coloured and broken cells", () => {
  const { terminal, printed } = fakeTerminal();
  const output = createOutput(terminal, "table");
  const rows = [
    ["日本語", "a\nb"],
    [output.colors.red("x"), ""],
  ];
  output.table(rows, { header: ["NAME", "VALUE"], indent: 1 });
  expect(printed.stdout).toBe(" NAME    VALUE\n 日本語  a b\n x\n");
});

test("plain lines name their step while several run", () => {
  const { terminal, printed } = fakeTerminal();
  const [a, b] = [{ title: "A" }, { title: "B" }];
  for (const step of [a, b]) terminal.events.emit("stepStarted", step);
  terminal.events.emit("stepProgress", a, "one\ntwo\n");
  terminal.events.emit("stepFinished", a, "skipped", "no changes");
  terminal.events.emit("stepProgress", b, "three");
  terminal.events.emit("stepFinished", b, "failed", undefined);
  expect(printed.stdout).toMatch(
    /^A...\nB...\n {2}\[A] one\n {2}\[A] two\nSkipped: A \(no changes\)\n {2}three\nFailed: B \(/,
  );
});

test("progress does not pile up behind a reader that has stalled", () => {
  const { terminal, printed, host } = fakeTerminal();
  const step = { title: "Flood" };
  host.stdout.cork();
  terminal.events.emit("stepStarted", step);
  for (let count = 0; count < 3000; count++) terminal.events.emit("stepProgress", step, "x".repeat(10_000));
  terminal.events.emit("stepFinished", step, "done", undefined);
  host.stdout.uncork();
  expect(printed.stdout.length).toBeLessThan(9_000_000);
  expect(printed.stdout.slice(-200)).toMatch(/\d+ lines left out.*\nDone: Flood/);
});

test("a failure shows its stack only with --debug, and one that nobody foresaw says it is a bug", () => {
  const shown = (error, debug) => {
    const { terminal, printed } = fakeTerminal();
    terminal.configure({ debug });
    terminal.showFailure(error);
    return printed.stderr;
  };
  const links = [{ title: "Docs", url: "https://example.com" }];
  const error = new PurveyError("broken", "It broke.", { suggestion: "Mend it.", links, cause: new Error("root") });
  expect(shown(error, false)).toBe("ERROR: It broke.\nSuggestion: Mend it.\n  Docs: https://example.com\n");
  expect(shown(error, true)).toMatch(/\[broken].*\n {4}at .*Caused by: Error: root/s);
  expect(shown(new TypeError("oops"), false)).toMatch(/^ERROR: oops\nThis is a bug in Purvey[^\n]*\n$/);
});

test("children take turns on the terminal, and other steps' lines wait for them", async () => {
  const { terminal, printed } = fakeTerminal();
  const { lendTerminal } = terminal.console(true);
  terminal.events.emit("stepStarted", { title: "Layer" });
  const child = (name) => async () => {
    printed.stdout += `${name} starts\n`;
    terminal.events.emit("notice", `during ${name}`);
    await new Promise(setImmediate);
    printed.stdout += `${name} ends\n`;
  };
  await Promise.all([lendTerminal(child("a")), lendTerminal(child("b"))]);
  expect(printed.stdout).toBe("Layer...\na starts\na ends\nduring a\nb starts\nb ends\nduring b\n");
});

test("a withdrawn question rejects with its reason, open or waiting, and interrupts nothing", async () => {
  const { terminal, printed, host } = fakeTerminal({ isTTY: true });
  Object.assign(host.stdin, { _read() {}, setRawMode() {} });
  const [open, waiting] = [new AbortController(), new AbortController()];
  const console = terminal.console(true);
  // With no step running, a child that holds the terminal may have questions asked for it.
  await console.lendTerminal(async () => {
    const first = console.confirm({ message: "First?", signal: open.signal });
    const second = console.confirm({ message: "Second?", signal: waiting.signal });
    await expect.poll(() => printed.stderr, { timeout: 60_000 }).toContain("First?");
    waiting.abort("never mind");
    await expect(second).rejects.toBe("never mind");
    open.abort("too late");
    await expect(first).rejects.toBe("too late");
  });
  expect([printed.stderr.includes("Second?"), terminal.interrupts.signal.aborted]).toEqual([false, false]);
});
