import { isRunning } from "@purvey/test-support";
import { expect, onTestFinished, test } from "vitest";
import { createProjectWith, valuesOf } from "./project.ts";

test.skipIf(process.platform === "win32")("a frozen extension is reported, and finishes once it thaws", async () => {
  const sandbox = await createProjectWith(`deploy() {
    note(process.pid);
    process.kill(process.pid, "SIGSTOP");
    return { outputs: { THAWED: true } };
  }`);
  const { output, finished } = sandbox.start(["provision"]);
  const pid = () => Number(sandbox.read("notes.txt"));
  onTestFinished(() => void (isRunning(pid()) && process.kill(pid(), "SIGKILL")));

  await expect.poll(output, { timeout: 110_000 }).toMatch(/"acme.faulty" has stopped responding.*Ctrl-C/s);
  process.kill(pid(), "SIGCONT");
  expect((await finished).exitCode).toBe(0);
  expect(valuesOf(sandbox)).toEqual({ MINE: "kept", THAWED: "true" });
});
