import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { didYouMean, type JsonObject, listOf, PurveyError, plural } from "@purvey/base";
import { errorCode, fileError, listDirectory, writeFileAtomic } from "@purvey/base/files";
import { ConfigFile, parseObject } from "../config/index.ts";
import type { Context } from "../context.ts";
import { checkKeys, Environment } from "./environment.ts";
import { folderNameProblem, newNameProblem, refuseName } from "./environment-name.ts";

export interface EnvironmentDescription {
  name: string;
  dotenvPath: string;
  hasLocal: boolean;
  hasRemote: boolean;
  isDefault: boolean;
}

/** A project's environments: the folders in `.azure`, and the choice of a default among them. */
export class EnvironmentStore {
  readonly projectPath: string;
  readonly directory: string;
  readonly #context: Context;
  readonly #settings: ConfigFile;
  readonly #opened = new Map<string, Environment>();

  constructor(context: Context, projectPath: string) {
    this.projectPath = projectPath;
    this.directory = join(projectPath, ".azure");
    this.#context = context;
    this.#settings = new ConfigFile(join(this.directory, "config.json"), context);
  }

  /** Sorted by name. */
  async list(): Promise<EnvironmentDescription[]> {
    const defaultName = this.defaultName();
    return this.#names().map((name) => ({
      name,
      dotenvPath: join(this.directory, name, ".env"),
      hasLocal: true,
      hasRemote: false,
      isDefault: name === defaultName,
    }));
  }

  /** The environment if it exists. One name always gives the same object. */
  async find(name: string): Promise<Environment | undefined> {
    refuseName(name, folderNameProblem(name, this.#context.platform));
    return isDirectory(join(this.directory, name)) ? this.#environment(name) : undefined;
  }

  /** Like `find`, but rejects with the code `environment_not_found`. */
  async open(name: string): Promise<Environment> {
    const environment = await this.find(name);
    if (environment) return environment;
    const names = this.#names();
    const known = names.length > 0 ? `The project has ${listOf(names)}. ` : "";
    throw new PurveyError("environment_not_found", `Environment "${name}" does not exist.`, {
      suggestion: `${didYouMean(name, names) || known}To create it, run "purvey env new ${name}".`,
    });
  }

  /** Rejects with the code `environment_exists` if it does. Leaves the default as it is. */
  async create(name: string, values: Record<string, string> = {}): Promise<Environment> {
    refuseName(name, newNameProblem(name, this.#context.platform));
    checkKeys(Object.keys(values));
    const config = this.#initialConfig();
    await this.#keepOutOfGit();
    const environment = this.#environment(name);
    try {
      mkdirSync(environment.directory);
    } catch (cause) {
      if (errorCode(cause) !== "EEXIST" || !isDirectory(environment.directory)) {
        throw fileError(cause, "create", environment.directory);
      }
      throw new PurveyError("environment_exists", `Environment "${name}" already exists.`, {
        suggestion: `Use it with "purvey env select ${name}", or choose another name.`,
      });
    }
    await environment.update({ set: { AZURE_ENV_NAME: name, ...values } });
    await environment.config.create(config);
    return environment;
  }

  /** Rejects with the code `environment_in_use` if removing the folder would orphan resources. */
  async checkRemovable(name: string): Promise<void> {
    const records = (await this.open(name)).liveRecords();
    if (records.length === 0) return;
    const held = records.map(
      ({ provider, layer, count }) =>
        `${plural(count, "resource")} of provider "${provider}"${layer && ` in layer "${layer}"`}`,
    );
    throw new PurveyError("environment_in_use", `Environment "${name}" still records ${held.join(", ")}.`, {
      suggestion: `Run "purvey down -e ${name}" first. With --force the records go and the resources stay.`,
    });
  }

  /** Deletes the folder, after `checkRemovable` unless forced, and clears the default if this was it. */
  async remove(name: string, { force = false }: { force?: boolean } = {}): Promise<void> {
    const { directory } = await this.open(name);
    if (!force) await this.checkRemovable(name);
    const wasDefault = this.defaultName() === name;
    try {
      rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
    } catch (cause) {
      throw fileError(cause, "remove", directory);
    }
    this.#opened.delete(name);
    if (wasDefault) await this.#saveDefault(undefined);
  }

  /** The name that `.azure/config.json` gives, whether or not that environment exists. */
  defaultName(): string | undefined {
    const { defaultEnvironment } = this.#settings.read();
    return typeof defaultEnvironment === "string" && defaultEnvironment !== "" ? defaultEnvironment : undefined;
  }

  async setDefault(name: string): Promise<void> {
    await this.open(name);
    await this.#keepOutOfGit();
    if (this.defaultName() !== name) await this.#saveDefault(name);
  }

  /** Takes no lock: a lock is a folder, and azd takes every folder here for an environment. The last choice wins. */
  async #saveDefault(defaultEnvironment: string | undefined): Promise<void> {
    const text = JSON.stringify({ version: 1, ...this.#settings.read(), defaultEnvironment });
    await writeFileAtomic(this.#settings.path, text, { platform: this.#context.platform });
  }

  async #keepOutOfGit(): Promise<void> {
    const path = join(this.directory, ".gitignore");
    if (existsSync(path)) return;
    await writeFileAtomic(path, "# Environments can hold secrets, so none of this is committed.\n*\n", {
      platform: this.#context.platform,
    });
  }

  /** azd's pipelines hand a new environment its config.json in this variable. */
  #initialConfig(): JsonObject {
    const text = this.#context.variables.AZD_INITIAL_ENVIRONMENT_CONFIG;
    return text?.trim() ? parseObject(text, "AZD_INITIAL_ENVIRONMENT_CONFIG") : {};
  }

  #names(): string[] {
    const names = listDirectory(this.directory).map(({ name }) => name);
    return names.filter((name) => isDirectory(join(this.directory, name))).sort();
  }

  #environment(name: string): Environment {
    const environment = this.#opened.get(name) ?? new Environment(this.#context, name, join(this.directory, name));
    this.#opened.set(name, environment);
    return environment;
  }
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (cause) {
    if (errorCode(cause) === "ENOENT" || errorCode(cause) === "ENOTDIR") return false;
    throw fileError(cause, "open", path);
  }
}
