import { join } from "node:path";
import { isRecord, type JsonObject, type JsonValue, PurveyError } from "@purvey/base";
import type { Context } from "@purvey/base/context";
import { formatJsonMember, parseJson, parseJsonInto, readTextFile } from "@purvey/base/files";
import { findSlot, makeSlot, put, type Slot } from "./dotted-path.ts";
import { changeFile, type FileChange, type Replica } from "./shared-file.ts";
import { revealSecrets } from "./vault.ts";

/** The user's config.json, which azd shares. */
export function userConfig(context: Context): ConfigFile {
  return new ConfigFile(join(context.configDirectory, "config.json"), context);
}

/**
 * A JSON object on disk that other programs also write. Nothing is cached: a change takes a lock, rereads, patches and
 * renames. Keys and numbers that it does not touch stay as they were, and a file that does not parse is never replaced.
 */
export class ConfigFile {
  readonly path: string;
  readonly #context: Pick<Context, "configDirectory" | "platform">;
  readonly #replica: Replica | undefined;
  readonly #mode: number | undefined;

  constructor(path: string, context: Pick<Context, "configDirectory" | "platform">, replica?: Replica, mode?: number) {
    this.#mode = mode;
    this.path = path;
    this.#context = context;
    this.#replica = replica;
  }

  /** The whole object; empty if the file is absent or blank. Long numbers are rounded, which `update` avoids. */
  read(): JsonObject {
    return readObject(this.path);
  }

  /** The value at a path such as `a.b.c`, with azd's `vault://` references replaced by their secrets. */
  get(dottedPath: string): JsonValue | undefined {
    const slot = this.#find(dottedPath);
    return slot?.parent[slot.key];
  }

  /** Like `get`, as JSON text in which no number is rounded. */
  getJson(dottedPath: string, indent?: number): string | undefined {
    const slot = this.#find(dottedPath);
    return slot && formatJsonMember(slot.parent, slot.key, indent);
  }

  set(dottedPath: string, value: JsonValue): Promise<void> {
    return this.update((root) => put(makeSlot(root, dottedPath, this.path), value));
  }

  /** Like `set`, from JSON text, so that no number is rounded. */
  setJson(dottedPath: string, json: string): Promise<void> {
    return this.update((root) => {
      const { parent, key } = makeSlot(root, dottedPath, this.path);
      parseJsonInto(parent, key, json, `The value for "${dottedPath}"`);
    });
  }

  unset(dottedPath: string): Promise<void> {
    return this.update((root) => {
      const slot = findSlot(root, dottedPath);
      if (slot) delete slot.parent[slot.key];
    });
  }

  /** Calls `change` once, under the lock, to edit the object in place. Writes only if something changed. */
  update(change: (root: JsonObject) => void): Promise<void> {
    return this.#change(() => {
      const root = this.#readExactly();
      const before = formatConfig(root);
      change(root);
      const after = formatConfig(root);
      return after === before ? undefined : after;
    });
  }

  /** Like `update`, for a file that only Purvey writes. It is several times as fast, as it keeps no number's digits. */
  rewrite(change: (root: JsonObject) => JsonObject): Promise<void> {
    return this.#change(() => JSON.stringify(change(this.read()), undefined, 2));
  }

  /** Writes the file unless it is there already. */
  create(root: JsonObject): Promise<void> {
    return this.#change(() => (readTextFile(this.path) === undefined ? formatConfig(root) : undefined));
  }

  #readExactly(): JsonObject {
    const text = readTextFile(this.path);
    return text?.trim() ? parseObject(text, this.path) : {};
  }

  #find(dottedPath: string): Slot | undefined {
    const root = this.#readExactly();
    const slot = findSlot(root, dottedPath);
    if (!slot) return undefined;
    revealSecrets(slot, { id: root.vault, configDirectory: this.#context.configDirectory, usedBy: this.path });
    return Object.hasOwn(slot.parent, slot.key) ? slot : undefined;
  }

  #change(change: FileChange): Promise<void> {
    const checked = (): string | undefined => {
      const text = change();
      // Never write what is too deeply nested to read back.
      if (text !== undefined) parseJson(text, `The new content of ${this.path}`);
      return text;
    };
    return changeFile(this.path, checked, {
      platform: this.#context.platform,
      mode: this.#mode,
      replica: this.#replica,
    });
  }
}

/** The object in a file that is only to be looked at. */
export function readObject(path: string): JsonObject {
  const text = readTextFile(path);
  return text?.trim() ? asObject(parseJson(text, path), path) : {};
}

/** The object in JSON text from `source`, with the digits of its numbers remembered. */
export function parseObject(text: string, source: string): JsonObject {
  const holder: JsonObject = {};
  parseJsonInto(holder, "root", text, source);
  return asObject(holder.root, source);
}

function asObject(value: JsonValue | undefined, source: string): JsonObject {
  if (isRecord(value)) return value;
  throw new PurveyError("invalid_config", `${source} must hold a JSON object.`, {
    suggestion: 'Write it as { "name": "value" }.',
  });
}

export function formatConfig(root: JsonObject): string {
  return formatJsonMember({ root }, "root", 2);
}
