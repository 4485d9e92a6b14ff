import { isRecord, type JsonValue, PurveyError } from "@purvey/base";
import type { ConfigClient } from "../client/config-client.ts";
import { valueIn } from "../client/environment-client.ts";
import { canonicalJson } from "./canonical-json.ts";
import type { EncodedOutput, WireOutput } from "./outputs.ts";
import type { ProvisioningOptions, Store } from "./provider.ts";

type Content = {
  version: number;
  /** The provider's own. */
  store: Record<string, JsonValue>;
  /** The latest outputs, without the secret ones. */
  outputs: Record<string, WireOutput>;
  /** Every output name since the last destroy, as the host never removes one that a later deploy drops. */
  keys: string[];
};

const empty: Content = { version: 1, store: {}, outputs: {}, keys: [] };

/** What is remembered of one provider and layer, at `purvey.providers.<provider>[/<layer>]` in `config.json`. */
export class LayerRecord {
  readonly #config: ConfigClient;
  readonly #path: string;
  #content: Content;
  #saved: Promise<void> = Promise.resolve();

  readonly store: Store = {
    get: <T>(key: string) => structuredClone(valueIn(this.#content.store, key)) as T | undefined,
    set: async (key, value) =>
      this.#save({ store: JSON.parse(JSON.stringify({ ...this.#content.store, [key]: value })) }),
    delete: (key) =>
      this.#save({ store: Object.fromEntries(Object.entries(this.#content.store).filter(([name]) => name !== key)) }),
  };

  private constructor(config: ConfigClient, path: string, content: Content) {
    this.#config = config;
    this.#path = path;
    this.#content = content;
  }

  static async load(config: ConfigClient, { provider, name }: ProvisioningOptions): Promise<LayerRecord> {
    const path = `purvey.providers.${(name ? [provider, name] : [provider]).map(escapeName).join("/")}`;
    const found = (await config.get(path)) ?? empty;
    const content = { ...empty, ...(isRecord(found) ? found : { version: 0 }) } as Content;
    if (content.version === 1 && isRecord(content.store) && isRecord(content.outputs) && Array.isArray(content.keys)) {
      return new LayerRecord(config, path, content);
    }
    const isNewer = content.version > 1;
    const problem = isNewer ? "was written by a newer version of this extension" : "is damaged";
    throw new PurveyError("unreadable_store", `${path} in the environment's config.json ${problem}.`, {
      suggestion: isNewer ? "Update the extension." : "Restore it, or remove it to make the provider start afresh.",
    });
  }

  get keys(): readonly string[] {
    return this.#content.keys;
  }

  get outputs(): EncodedOutput[] {
    return Object.entries(this.#content.outputs).map(([name, { type, value }]) => ({ name, type, value }));
  }

  noteOutputs(outputs: readonly EncodedOutput[]): Promise<void> {
    const open = outputs.filter(({ secret }) => !secret);
    return this.#save({
      outputs: Object.fromEntries(open.map(({ name, type, value }) => [name, { type, value }])),
      keys: [...new Set([...this.keys, ...outputs.map(({ name }) => name)])],
    });
  }

  async clear(): Promise<void> {
    this.#content = empty;
    await this.#config.unset(this.#path);
  }

  #save(change: Partial<Content>): Promise<void> {
    const content = { ...this.#content, ...change };
    const write = (): Promise<void> => this.#config.set(this.#path, this.#content);
    const isSame = canonicalJson(content) === canonicalJson(this.#content);
    this.#content = content;
    // With nothing new to save, the last write still has to have succeeded.
    this.#saved = isSame ? this.#saved.catch(write) : write();
    return this.#saved;
  }
}

/** A dot would split the path. */
function escapeName(name: string): string {
  return name.replace(/[%./]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
