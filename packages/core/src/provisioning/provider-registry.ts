import { PurveyError } from "@purvey/base";
import type { Provider } from "./provider.ts";

/** Makes a provider for one layer. */
export type ProviderFactory = () => Provider | Promise<Provider>;

/** Where providers come from when none of that name is registered in this process. */
export interface ProviderSource {
  /** The names that it is known to supply. It may supply others. */
  names(): string[];
  find(name: string): Promise<ProviderFactory | undefined>;
}

/** Resolves a provider's name: first among those registered in this process, then among the extensions. */
export class ProviderRegistry {
  readonly #factories = new Map<string, ProviderFactory>();
  readonly #fallback: ProviderSource;

  constructor(fallback: ProviderSource) {
    this.#fallback = fallback;
  }

  /** Adds a provider that runs in this process. */
  register(name: string, factory: ProviderFactory): void {
    if (name.trim() === "") throw new PurveyError("invalid_name", "A provider needs a name.");
    if (this.has(name)) throw new PurveyError("already_registered", `The provider "${name}" is already registered.`);
    this.#factories.set(name, factory);
  }

  /** Whether a provider of this name runs in this process. */
  has(name: string): boolean {
    return this.#factories.has(name);
  }

  /** May start the extension that supplies it. */
  async resolve(name: string): Promise<ProviderFactory | undefined> {
    return this.#factories.get(name) ?? this.#fallback.find(name);
  }

  /** Sorted. Starts no extension. */
  names(): string[] {
    return [...new Set([...this.#factories.keys(), ...this.#fallback.names()])].sort();
  }
}
