import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { archiveLimits, type FolderWriter, maxArchiveBytes } from "./folder-writer.ts";

/** Headers and padding belong to no entry's size, so the stream has a limit of its own. */
const maxStreamBytes = maxArchiveBytes + archiveLimits.entries * 4096;

export async function unpackTar(archive: string, writer: FolderWriter): Promise<void> {
  const entries = extract();
  const feeding = pipeline(createReadStream(archive), createGunzip(), (tar) => limited(tar, writer), entries);
  // A failure to feed also ends the loop below, which reports it.
  feeding.catch(() => {});
  for await (const entry of entries) {
    const { name, type, size = 0, mode = 0 } = entry.header;
    const path = writer.admit(name, size);
    if (type === "file") await writer.file(path, mode, entry);
    else if (type === "directory") writer.folder(path);
    else writer.skip(name);
    entry.resume();
  }
  await feeding;
}

async function* limited(tar: AsyncIterable<Buffer>, writer: FolderWriter): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of tar) {
    bytes += chunk.length;
    if (bytes > maxStreamBytes) writer.refuseSize();
    yield chunk;
  }
}
