import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleProgram } from "@purvey/core/internal/bundling";
import { buildExtensions } from "./build-extensions.ts";
import { root } from "./run-tool.ts";

const dist = join(root, "dist");

/** Writes `dist/`, which is all that an installed Purvey consists of. */
export async function build(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  await buildCli();
  await buildExtensions(dist);
}

async function buildCli(): Promise<void> {
  const bundle = await bundleProgram(join(root, "packages", "cli", "src", "main.ts"), { external: ["esbuild"] });
  writeFileSync(join(dist, "bundle.js"), bundle);
  copyFileSync(join(root, "packages", "core", "assets", "launcher.cjs"), join(dist, "purvey.cjs"));
  chmodSync(join(dist, "purvey.cjs"), 0o755);
}
