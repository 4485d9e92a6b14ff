import { delimiter, join } from "node:path";
import { createSandbox, openWindow, repositoryRoot, requireProgram } from "@purvey/test-support";
import { describe, expect, test } from "vitest";

/** A sandbox with `purvey` on its PATH and the shell's script in a file. */
async function withScript(shell, file) {
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${join(repositoryRoot, "dist", "purvey.cjs")}" "$@"\n`;
  const sandbox = createSandbox({ "bin/purvey": launcher, "azure.yaml": "name: a", ".azure/staging/.env": "" });
  sandbox.variables.PATH = join(sandbox.projectPath, "bin") + delimiter + sandbox.variables.PATH;
  sandbox.write({ [file]: (await sandbox.purvey("completion", shell)).stdout });
  return sandbox;
}

describe.skipIf(process.platform === "win32")("completion", () => {
  test.for([
    ["bash", ["--norc"], "source ./script"],
    ["zsh", ["-f"], "autoload compinit; compinit -u; source ./script"],
    ["fish", ["--no-config"], "source ./script"],
  ])("in %s", async ([shell, args, setUp], context) => {
    const program = requireProgram(context, shell);
    const window = openWindow(context, await withScript(shell, "script"), [program, ...args], { columns: 120 });
    window.press(`${setUp}; echo set''up`, "Enter");
    await window.waitFor("setup");
    window.press("purvey env uns", "Tab");
    await window.waitFor("env unset");
    window.press("--envi", "Tab");
    await window.waitFor("unset --environment");
    window.press("st", "Tab");
    await window.waitFor("--environment staging");
  });

  test("in PowerShell", async (context) => {
    const pwsh = requireProgram(context, "pwsh");
    const sandbox = await withScript("powershell", "script.ps1");
    const lines = "'purvey env uns', 'purvey env unset --envi', 'purvey env unset -e '";
    const script = `. ./script.ps1; ${lines} | % { (TabExpansion2 $_ $_.Length).CompletionMatches.CompletionText }`;
    const variables = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
    const { output } = await sandbox.spawn(pwsh, ["-NoProfile", "-Command", script], { variables }).finished;
    expect(output).toBe("unset\n--environment\nstaging\n");
  });
});
