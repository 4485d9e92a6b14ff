import { isUtf8 } from "node:buffer";
import { closeSync, type Dirent, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { PurveyError } from "../errors.ts";
import type { JsonValue } from "../json.ts";
import { errorCode, fileError } from "./file-error.ts";
import { parseJson } from "./json-text.ts";

export interface ReadOptions {
  /** A larger file is refused with the code `file_too_large`. Defaults to 16 MiB. */
  maxBytes?: number;
}

const mebibyte = 1024 * 1024;
export const defaultMaxBytes: number = 16 * mebibyte;

/** The text of a UTF-8 or UTF-16 file without its byte order mark, or undefined if there is no such file. */
export function readTextFile(path: string, { maxBytes = defaultMaxBytes }: ReadOptions = {}): string | undefined {
  try {
    return decodeText(readBytes(path, maxBytes), path);
  } catch (cause) {
    if (isAbsent(cause)) return undefined;
    throw fileError(cause, "read", path);
  }
}

/** The value in a JSON file, or undefined if there is no such file. A fault has the code `invalid_json`. */
export function readJsonFile(path: string, options?: ReadOptions): JsonValue | undefined {
  const text = readTextFile(path, options);
  return text === undefined ? undefined : parseJson(text, path);
}

/** The entries of a folder; none if there is no such folder. */
export function listDirectory(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (cause) {
    if (isAbsent(cause)) return [];
    throw fileError(cause, "list", path);
  }
}

function isAbsent(cause: unknown): boolean {
  return errorCode(cause) === "ENOENT" || errorCode(cause) === "ENOTDIR";
}

function readBytes(path: string, maxBytes: number): Buffer {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    if (size > maxBytes) throw tooLarge(path, maxBytes);
    // A pipe reports no size, so the limit is also checked while reading.
    let buffer = Buffer.allocUnsafe(size + 1024);
    for (let length = 0; length <= maxBytes; ) {
      if (length === buffer.length) buffer = Buffer.concat([buffer], length * 2);
      const count = readSync(file, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    throw tooLarge(path, maxBytes);
  } finally {
    closeSync(file);
  }
}

function tooLarge(path: string, maxBytes: number): PurveyError {
  const limit = maxBytes % mebibyte === 0 ? `${maxBytes / mebibyte} MiB` : `${maxBytes} bytes`;
  return new PurveyError("file_too_large", `${path} is larger than the limit of ${limit}.`, {
    suggestion: "Check that it is the right file, and keep bulky data in a file of its own.",
  });
}

/** What `readTextFile` makes of these bytes, which it may reorder. `path` is for errors. */
export function decodeText(bytes: Buffer, path: string): string {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows in the zero half of an opening ASCII character.
  const littleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const bigEndian = (first === 0xfe && second === 0xff) || (first === 0 && Boolean(second));
  let text: string;
  if (littleEndian || bigEndian) {
    if (bytes.length % 2 !== 0 || (bytes[2] === 0 && bytes[3] === 0)) throw notText(path);
    text = (bigEndian ? bytes.swap16() : bytes).toString("utf16le");
  } else {
    // Decoding leniently would replace the stray bytes, and the next save would lose them for good.
    if (!isUtf8(bytes)) throw notText(`${path}:${firstInvalidLine(bytes)}`);
    text = bytes.toString("utf8");
  }
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

function firstInvalidLine(bytes: Buffer): number {
  for (let line = 1, start = 0; ; line++) {
    const end = bytes.indexOf(0x0a, start);
    if (end === -1 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}

function notText(place: string): PurveyError {
  return new PurveyError("invalid_encoding", `${place}: The text is neither UTF-8 nor UTF-16.`, {
    suggestion: "Save the file as UTF-8.",
  });
}
