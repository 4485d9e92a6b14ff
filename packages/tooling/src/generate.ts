import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, runTool } from "./run-tool.ts";

const generatedDirectory = join(root, "packages", "protocol", "src", "gen");

/** Writes the TypeScript for every `.proto` file. */
export function generate(directory: string = generatedDirectory): void {
  runTool("buf", ["generate", "proto", "--template", "proto/buf.gen.yaml", "--clean", "--output", directory]);
}

/** Ends the task if the committed code is not what the `.proto` files give. */
export function checkGenerated(): void {
  const directory = mkdtempSync(join(tmpdir(), "purvey-generate-"));
  generate(directory);
  const [fresh, committed] = [readSources(directory), readSources(generatedDirectory)];
  rmSync(directory, { recursive: true });
  const stale = Object.keys({ ...fresh, ...committed }).filter((name) => fresh[name] !== committed[name]);
  if (stale.length === 0) return;
  console.error(`Generated code is stale: ${stale.join(", ")}. Run "npm run generate".`);
  process.exit(1);
}

function readSources(directory: string): Record<string, string> {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(directory, name), "utf8")]));
}
