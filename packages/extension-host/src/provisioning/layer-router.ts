import { PurveyError } from "@purvey/base";
import { inWrittenOrder } from "@purvey/project/values";
import { refuseIgnoredLayers } from "../client/project-client.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Exchange } from "../streams/exchange.ts";
import { announce } from "./calls.ts";
import { canonicalJson } from "./canonical-json.ts";
import { LayerInstance } from "./layer-instance.ts";
import type { ProviderDefinition, ProvisioningOptions } from "./provider.ts";

interface Slot {
  /** The options that the instance was made for. */
  signature: string;
  instance: Promise<LayerInstance>;
}

/**
 * One provider's instances, and which of them a request is for. Only Initialize names a layer. Purvey gives each layer
 * a process of its own, while azd sends them all to one, so there the order of its requests has to tell.
 *
 * Every method takes note of its request before its first `await`, so that it sees the order of arrival.
 */
export class LayerRouter {
  readonly #name: string;
  readonly #definition: ProviderDefinition;
  readonly #runtime: Runtime;
  readonly #slots = new Map<string, Slot>();
  #latest: string | undefined;
  #waiting: string[] = [];
  #hasDeployed = false;

  constructor(name: string, definition: ProviderDefinition, runtime: Runtime) {
    this.#name = name;
    this.#definition = definition;
    this.#runtime = runtime;
  }

  /** A repeat keeps the layer's instance, unless it describes the layer differently. */
  async initialize(projectPath: string, sent: ProvisioningOptions, exchange: Exchange): Promise<void> {
    const { name, path, module, config } = sent;
    this.#latest = name;
    this.#waiting.push(name);
    const { host, context } = exchange;
    if (!host.can.readLayers) await refuseIgnoredLayers(context.client.project, name, host.name);
    // `azd up` begins with the root of `infra` even when there are layers. A provider would find no settings there.
    if (!host.can.separateLayers && name === "" && (await context.client.project.layers())[0]?.name) return;

    const options = host.can.keepKeyOrder ? sent : { ...sent, config: await inWrittenOrder(projectPath, name, config) };
    const signature = canonicalJson([projectPath, path, module, config]);
    let slot = this.#slots.get(name);
    if (slot?.signature !== signature) {
      slot = {
        signature,
        instance: LayerInstance.create(this.#definition, { projectPath, options }, this.#runtime, exchange),
      };
      this.#slots.set(name, slot);
    }
    try {
      const instance = await slot.instance;
      instance.options = options;
      await announce(instance, this.#definition, exchange);
    } catch (error) {
      if (this.#slots.get(name) === slot) this.#slots.delete(name);
      throw error;
    }
  }

  /** For a question that may come between an Initialize and the work that it was sent for. */
  async forQuery(): Promise<LayerInstance> {
    return this.#instanceOf(this.#latest);
  }

  /** For Preview and Destroy, which azd sends for one layer at a time. */
  async forWork(): Promise<LayerInstance> {
    this.#followUp(this.#latest);
    return this.#instanceOf(this.#latest);
  }

  /** A State with no Initialize of its own ends `azd provision -o json`, and is about the first layer of the run. */
  async forState({ host }: Exchange): Promise<LayerInstance> {
    const hasOwnInitialize = this.#waiting.filter((name) => name !== "").length === 1;
    return host.can.separateLayers || hasOwnInitialize ? this.forWork() : this.#instanceOf([...this.#slots.keys()][0]);
  }

  /** Throws `ambiguous_layer` rather than guess. */
  async forDeploy({ host, context }: Exchange): Promise<LayerInstance> {
    const latest = this.#latest;
    if (!host.can.separateLayers && latest) {
      const isSerial = this.#runtime.variables.AZD_PROVISION_CONCURRENCY === "1";
      const seen = { latest, waiting: [...this.#waiting], hasDeployed: this.#hasDeployed, isSerial };
      const [layers, order] = await Promise.all([context.client.project.layers(), import("./layer-order.ts")]);
      order.checkDeployIsCertain(this.#name, layers, seen);
    }
    this.#hasDeployed = true;
    this.#followUp(latest);
    return this.#instanceOf(latest);
  }

  #followUp(layer: string | undefined): void {
    this.#waiting = this.#waiting.filter((name) => name !== layer && name !== "");
  }

  #instanceOf(layer: string | undefined): Promise<LayerInstance> {
    const slot = layer === undefined ? undefined : this.#slots.get(layer);
    if (slot) return slot.instance;
    throw new PurveyError("not_initialized", `The provider "${this.#name}" was called before it was initialised.`);
  }
}
