import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installExtension, type Sandbox, temporaryDirectory } from "@purvey/test-support";
import { parse } from "yaml";

/** An extension of ours that registers one of everything. */
export const probeFolder: string = join(import.meta.dirname, "fixtures", "probe");
export const probeManifest = parse(readFileSync(join(probeFolder, "extension.yaml"), "utf8"));

const source = `import ${JSON.stringify(join(probeFolder, "src", "main.ts"))};`;

export const installProbe = (sandbox: { configDirectory: string }): Promise<string> =>
  installExtension(sandbox, { ...probeManifest, source });

/** The probe as a program that no host knows of. */
export const buildProbe = (): Promise<string> =>
  installProbe({ configDirectory: temporaryDirectory({ "config.json": "{}" }) });

/** The lines that the probe has noted since this was last asked. */
export function takeLog({ projectPath }: Sandbox, name: "calls.log" | "pids.log" = "calls.log"): string[] {
  const path = join(projectPath, name);
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  rmSync(path, { force: true });
  return lines;
}
