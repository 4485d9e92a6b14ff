import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "@purvey/base/process";
import { repositoryRoot } from "@purvey/test-support";

/** Type-checks the TypeScript files at the top of a folder as a strict project of a user's, and lists the errors. */
export async function typeErrors(cwd, options = {}) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "ES2023",
    lib: ["ES2023"],
    module: "NodeNext",
    moduleDetection: "force",
    types: ["node"],
    typeRoots: [join(repositoryRoot, "node_modules", "@types")],
    ...options,
  };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["*.ts"] }));
  const command = join(repositoryRoot, "packages", "tooling", "node_modules", ".bin", "tsc");
  const args = ["--pretty", "false"];
  const { exitCode, stdout, lastOutput } = await runProcess({
    command,
    args,
    cwd,
    variables: process.env,
    collectStdout: true,
  });
  return exitCode === 0 ? [] : (stdout || lastOutput).trim().split(/\r?\n(?! )/);
}
