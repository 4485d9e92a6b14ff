import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryDirectory } from "@purvey/test-support";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { findProgram, runProcess, startProcess } from "./index.ts";
import { LineReader } from "./line-reader.ts";
import { windowsLaunch } from "./windows-launch.ts";

const variables = { PATH: process.env.PATH };
const sh = (script, more) => ({ command: "sh", args: ["-c", script], cwd: ".", variables, ...more });
const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
const expectGone = (pid) => expect.poll(() => isRunning(pid), { timeout: 60_000 }).toBe(false);

/** Starts a script and waits for its first line. */
function started(script, more) {
  return new Promise((resolve) => {
    const child = startProcess(sh(script, { ...more, onLine: (line) => resolve({ child, line }) }));
    onTestFinished(() => child.stop({ graceMs: 0 }));
  });
}

describe.skipIf(process.platform === "win32")("a process", () => {
  test("gives its lines, its stdout and its exit code", async () => {
    const lines = { stdout: [], stderr: [] };
    const onLine = (line, stream) => lines[stream].push(line);
    const result = await runProcess(
      sh("cat; printf oops >&2; exit 3", { input: "é\r\nb", onLine, collectStdout: true }),
    );
    expect(result).toMatchObject({ exitCode: 3, signal: null, stdout: "é\r\nb" });
    expect(lines).toEqual({ stdout: ["é", "b"], stderr: ["oops"] });
  });

  test("keeps only the end of its output", async () => {
    const { lastOutput } = await runProcess(sh("seq 100000"));
    expect(lastOutput.split("\n")).toEqual(Array.from({ length: 20 }, (_, index) => String(99_981 + index)));
  });

  test("need not read its input", async () => {
    expect((await runProcess(sh("true", { input: "x".repeat(5_000_000) }))).exitCode).toBe(0);
  });

  test("ends although what it left in the background holds its pipes, and that lives until it is stopped", async () => {
    const { child, line } = await started("sleep 600 & echo $!");
    expect((await child.exited).exitCode).toBe(0);
    expect(isRunning(line)).toBe(true);
    await child.stop();
    await expectGone(line);
  });

  test("that ignores the request to stop is killed with its children", async () => {
    const { child, line } = await started("trap '' TERM; sleep 600 & echo $!; wait");
    await Promise.all([child.stop({ graceMs: 10 }), child.stop()]);
    expect((await child.exited).signal).toBe("SIGKILL");
    await expectGone(line);
  });

  test("gives its children time to tidy up, although it has left itself", async () => {
    const cwd = temporaryDirectory({
      "child.sh": "trap 'sleep 0.3; echo yes > tidied; exit' TERM; echo ready; while :; do sleep 0.05; done",
    });
    const { child } = await started("sh child.sh; true", { cwd });
    await child.stop({ graceMs: Number.POSITIVE_INFINITY });
    expect(readFileSync(join(cwd, "tidied"), "utf8")).toBe("yes\n");
  });

  test("that shares our streams is stopped with its children too", async () => {
    const cwd = temporaryDirectory({ pid: "" });
    const child = startProcess(sh("sleep 600 & echo $! > pid; wait", { cwd, stdio: "inherit" }));
    const pid = () => readFileSync(join(cwd, "pid"), "utf8").trim();
    await expect.poll(pid, { timeout: 60_000 }).not.toBe("");
    await child.stop();
    await expectGone(pid());
  });

  test("is stopped by a signal, with its reason, or by a time limit", async () => {
    const controller = new AbortController();
    const onLine = () => controller.abort("enough");
    await expect(runProcess(sh("echo go; sleep 600", { signal: controller.signal, onLine }))).rejects.toBe("enough");
    await expect(runProcess(sh("sleep 600", { timeoutMs: 1 }))).rejects.toMatchObject({ code: "program_timed_out" });
  });

  test.for([
    [{ command: "no-such-program" }, "program_not_found", "was not found"],
    [{ cwd: "/no/such/folder" }, "program_not_started", "working folder"],
    [{ command: "./plain" }, "program_not_started", "permission"],
    [{ command: "./crlf" }, "program_not_started", "interpreter"],
    [{ variables: { ...variables, TOKEN: "hunter\0" } }, "program_not_started", "the variable TOKEN holds a NUL"],
    [{ args: ["x".repeat(3_000_000)] }, "program_not_started", "too long"],
  ])("that cannot start says why (%#)", async ([options, code, words]) => {
    const cwd = temporaryDirectory({ plain: "true", crlf: "#!/bin/sh\r\n" });
    const message = expect.stringContaining(words);
    await expect(runProcess(sh("true", { cwd, ...options }))).rejects.toMatchObject({ code, message });
  });

  test("is killed through taskkill when the platform is Windows", async () => {
    const SystemRoot = temporaryDirectory({
      "System32/taskkill.exe": '#!/bin/sh\necho "$@" > "$0.args"; kill -9 $2',
      "tool.exe": "#!/bin/sh\necho ready; exec /bin/sleep 600",
    });
    const options = { command: "tool", platform: "win32", variables: { Path: SystemRoot, SystemRoot } };
    const { child } = await started("", options);
    await child.stop({ graceMs: Number.POSITIVE_INFINITY });
    expect(readFileSync(join(SystemRoot, "System32/taskkill.exe.args"), "utf8")).toBe(`/pid ${child.pid} /t /f\n`);
  });

  test("is sought on PATH alone, among files that can run", () => {
    const folder = temporaryDirectory({ "a/tool": "text", "b/tool/file": "", "c/tool": "#!/bin/sh" });
    const PATH = ["", "c", ...["a", "b", "c"].map((name) => join(folder, name))].join(":");
    expect(findProgram("tool", { PATH }, "linux", folder)).toBe(join(folder, "c", "tool"));
    expect(findProgram("tool", { PATH: ".:" }, "linux", join(folder, "c"))).toBeUndefined();
  });
});

describe("on Windows", () => {
  const launch = (command, args, more) => {
    const folder = temporaryDirectory({ npm: "", "npm.cmd": "", "tofu.exe": "" });
    return windowsLaunch(command, args, { PATH: "C:\\old", Path: `"${folder}";`, ...more }, ".");
  };

  test("a program gets its arguments directly, and one spelling of each variable", () => {
    const { file, args, variables } = launch("tofu", ["a b"]);
    expect([file.endsWith("tofu.exe"), args, Object.keys(variables)]).toEqual([true, ["a b"], ["Path"]]);
  });

  test("a batch file's arguments stay text", () => {
    const { file, args } = launch("npm", ["run", "", 'a" & calc', "%PATH%", "c d\\"], { ComSpec: "C:\\cmd.exe" });
    expect([file, ...args.slice(0, -1)]).toEqual(["C:\\cmd.exe", "/d", "/e:on", "/v:off", "/s", "/c"]);
    expect(args.at(-1).replace(/^.*npm\.cmd"?/, "")).toBe(' run "" "a"" & calc" "%%cd:~,%PATH%%cd:~,%" "c d\\\\""');
    expect(() => launch("npm", ["a\nb"])).toThrow("line break");
  });
});

test("lines do not depend on where the chunks end", () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "\r", "\n"), minLength: 1 }));
  const property = fc.property(chunks, (parts) => {
    const lines = [];
    const reader = new LineReader((line) => lines.push(line));
    for (const part of parts) reader.write(part);
    reader.flush();
    const expected = parts.join("").split(/\r\n|\r|\n/);
    expect(lines).toEqual(expected.at(-1) === "" ? expected.slice(0, -1) : expected);
  });
  fc.assert(property, { seed: 1 });
});
