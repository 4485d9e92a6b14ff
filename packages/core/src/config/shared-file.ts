import { PurveyError } from "@purvey/base";
import { defaultMaxBytes, type WriteOptions, writeFileAtomic } from "@purvey/base/files";

/** Where the lock of a file that azd shares goes. `<file>.lock` is azd's own: a lasting file that it flocks. */
export function lockPathOf(path: string): string {
  return `${path}.purvey-lock`;
}

/** Writes a file atomically, unless it would be too large to read back. */
export async function saveText(path: string, text: string, options: WriteOptions): Promise<void> {
  if (Buffer.byteLength(text) > defaultMaxBytes) {
    throw new PurveyError("file_too_large", `${path} would grow past the limit of ${defaultMaxBytes / 2 ** 20} MiB.`, {
      suggestion: "Nothing was written. Keep bulky data in a file of its own, and store its path.",
    });
  }
  await writeFileAtomic(path, text, options);
}
