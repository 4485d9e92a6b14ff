import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** File contents by relative path. A file that starts with `#!` is made executable. */
export type FileTree = Record<string, string | Uint8Array>;

/** A directory that holds `files` and is removed when the current test ends. */
export function temporaryDirectory(files: FileTree = {}): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "purvey-test-")));
  // azd does not wait for its extensions, so one may still write here. Unlike rmSync, a retry of rm lists the files anew.
  onTestFinished(() => rm(directory, { recursive: true, force: true, maxRetries: 3 }));
  writeTree(directory, files);
  return directory;
}

export function writeTree(directory: string, files: FileTree): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: typeof content === "string" && content.startsWith("#!") ? 0o755 : 0o644 });
  }
}
