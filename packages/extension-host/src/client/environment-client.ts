import { PurveyError } from "@purvey/base";
import { azdDotenvKeyProblem } from "@purvey/base/variables";
import { type ConfigClient, environmentConfig } from "./config-client.ts";
import type { ServiceLoader } from "./services.ts";

/** An environment as it was at one moment. */
export interface Environment {
  readonly name: string;
  readonly values: Readonly<Record<string, string>>;
}

/** The environment that the command runs in: the one chosen with -e, or else the default. */
export interface EnvironmentClient {
  /** Its name and its values as they are now. */
  current(): Promise<Environment>;
  /** Undefined if `.env` lacks the key. */
  get(key: string): Promise<string | undefined>;
  /** Saves a value in `.env`. Throws `invalid_key` for a key that would make the file unreadable. */
  set(key: string, value: string): Promise<void>;
  /** The environment's `config.json`. */
  readonly config: ConfigClient;
}

export function environmentClient(service: ServiceLoader, chosenName: string | undefined): EnvironmentClient {
  async function name(): Promise<string> {
    return chosenName || ((await (await service("environment")).getCurrent({})).environment?.name ?? "");
  }

  async function values(): Promise<Record<string, string>> {
    const { keyValues } = await (await service("environment")).getValues({});
    return Object.fromEntries(keyValues.map(({ key, value }) => [key, value]));
  }

  return {
    current: () => Promise.all([name(), values()]).then(([name, values]) => ({ name, values })),
    get: async (key) => valueIn(await values(), key),
    async set(key, value) {
      const problem = azdDotenvKeyProblem(key);
      if (problem) throw new PurveyError("invalid_key", `Cannot set "${key}": ${problem}.`);
      await (await service("environment")).setValue({ key, value });
    },
    config: environmentConfig(service),
  };
}

/** Unlike indexing, this finds nothing for `constructor`. */
export function valueIn<T>(values: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(values, key) ? values[key] : undefined;
}
