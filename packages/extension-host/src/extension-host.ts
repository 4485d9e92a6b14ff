import { type JsonObject, PurveyError } from "@purvey/base";
import type { Factory } from "./call-context.ts";
import type { ProviderSettings, ProvisioningProvider } from "./provisioning/provider.ts";
import * as kinds from "./runtime/kinds.ts";
import { processRuntime } from "./runtime/process-runtime.ts";
import type { Registration } from "./runtime/registration.ts";
import { type Extension, runExtension } from "./runtime/run-extension.ts";

const extensions = new WeakMap<ExtensionHost, Extension>();

/**
 * An extension: add what it offers, then call `run`. Each `with…` method throws `invalid_registration` for an empty or
 * repeated name, and then has added nothing.
 */
export class ExtensionHost {
  readonly #registrations: Registration[] = [];

  constructor() {
    extensions.set(this, { registrations: this.#registrations });
  }

  /** Supplies `infra.provider: <name>`. The factory runs once for each layer that uses the provider. */
  withProvisioningProvider<Config = JsonObject>(
    name: string,
    factory: Factory<ProvisioningProvider<Config>>,
    settings: ProviderSettings<Config> = {},
  ): this {
    return this.#add({
      kind: kinds.provisioningProviders,
      name,
      value: { ...settings, factory },
      purveyOnly: settings.purveyOnly,
    });
  }

  /**
   * Does what the host started the process for, and resolves when that is over. It does not reject: a failure is shown
   * to the user and sets `process.exitCode`. After a refused registration it may be called again.
   */
  async run(): Promise<void> {
    process.exitCode = await runExtension(extensionOf(this), processRuntime());
  }

  #add<T>(registration: Registration<T>): this {
    const { kind, name } = registration;
    if (typeof name !== "string" || name.trim() === "") {
      throw new PurveyError("invalid_registration", `The name of a ${kind.noun} cannot be empty.`);
    }
    if (!kind.repeatable && this.#registrations.some((other) => other.kind === kind && other.name === name)) {
      throw new PurveyError("invalid_registration", `The ${kind.noun} "${name}" is registered twice.`);
    }
    this.#registrations.push(registration);
    return this;
  }
}

/** For running a host on a runtime other than the process's, with `runExtension`. Not part of the package's API. */
export function extensionOf(host: ExtensionHost): Extension {
  return extensions.get(host) as Extension;
}
