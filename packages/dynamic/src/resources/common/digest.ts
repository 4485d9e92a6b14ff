import { createHash } from "node:crypto";

/** In hexadecimal. A stream is never held in memory whole. */
export async function digestOf(parts: AsyncIterable<Buffer> | string[], algorithm: "sha256" | "md5"): Promise<string> {
  const hash = createHash(algorithm);
  for await (const part of parts) hash.update(part);
  return hash.digest("hex");
}
