import { findProgram } from "@purvey/base/process";
import type { TestContext } from "vitest";

/**
 * The path of an outside program that a test needs. Without it the test is skipped with a note, but in CI it fails,
 * since `.ci/run` installs every such program.
 *
 * `test("applies", (context) => { const tofu = requireProgram(context, "tofu"); … })`
 */
export function requireProgram(context: Pick<TestContext, "skip">, name: string): string {
  const path = findProgram(name, process.env, process.platform);
  if (path) return path;
  if (process.env.CI === "true") throw new Error(`"${name}" is not installed. Add it to .ci/run.`);
  const note = `"${name}" is not installed`;
  console.warn(`Skipped: ${note}.`);
  return context.skip(note);
}
