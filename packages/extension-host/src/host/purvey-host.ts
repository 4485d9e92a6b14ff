import type { Transport } from "@connectrpc/connect";
import type { Plan } from "@purvey/base/review";
import type { Broker, Call, RequestInit } from "@purvey/protocol";
import { inBatches } from "@purvey/protocol/internal/batches";
import {
  type HelloResponse,
  type InstructRequest,
  type SessionMessage,
  SessionService,
} from "@purvey/protocol/purvey/v1/session";
import { openStream } from "../runtime/grpc-connection.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { AzdHost } from "./azd-host.ts";
import type { Abilities, Host, HostName, Instructions, Reply } from "./host.ts";

type Annotation = Required<RequestInit<SessionMessage, "annotate">>;

/**
 * The host is Purvey if it answers on the `purvey.v1` stream. `cancel` says how long a request may take to stop, and
 * `graceMs` how long a command may.
 */
export async function identifyHost(
  transport: Transport,
  runtime: Runtime,
  cancel: (requestId: string) => { graceMs?: number } = () => ({}),
  graceMs = 0,
): Promise<Host> {
  const session = openStream(transport, SessionService.method.stream);
  session.handle("cancel", ({ requestId }) => cancel(requestId));
  try {
    const hello = await session.request("hello", { takesInstructions: true, graceMs });
    return new PurveyHost(session, hello);
  } catch {
    // azd answers UNIMPLEMENTED. A host that cannot be reached at all fails the next call too, which reports it.
    session.close();
    return new AzdHost(runtime);
  }
}

class PurveyHost implements Host {
  readonly name: HostName = "purvey";
  readonly can: Abilities;
  readonly #session: Broker<SessionMessage>;
  readonly #instructions = new Map<string, InstructRequest[]>();

  constructor(session: Broker<SessionMessage>, { keepsSecrets, readsLayers }: HelloResponse) {
    this.can = {
      separateLayers: true,
      readLayers: readsLayers,
      askForParameters: true,
      removeKeys: true,
      maskSecrets: true,
      keepSecrets: keepsSecrets,
      keepFirstConfig: true,
      keepKeyOrder: true,
      storeAnyValue: true,
      takeJsonOutputs: true,
      failThrowingChecks: true,
      refuseUnknownRequests: true,
      skipUnsupportedPreviews: true,
    };
    this.#session = session;
    session.handle("instruct", (request) => {
      this.#instructions.set(request.requestId, [...(this.#instructions.get(request.requestId) ?? []), request]);
      return {};
    });
  }

  beginReply(call: Call): Reply {
    const session = this.#session;
    // The host answers in order, so the last answer stands for all. One that has gone cannot be told.
    let textSent: Promise<unknown> | undefined;

    async function annotate<List extends "secretOutputs" | "changes" | "resourceIds" | "plannedOutputs" | "drift">(
      list: List,
      items: readonly Annotation[List][number][],
    ): Promise<undefined> {
      for (const batch of inBatches(items)) await session.request("annotate", { requestId: call.id, [list]: batch });
    }

    const instructions = joinInstructions(this.#instructions.get(call.id) ?? []);
    this.#instructions.delete(call.id);

    return {
      instructions,
      progress: call.progress,
      inform(message) {
        textSent = session.request("inform", { message }).catch(() => {});
      },
      warn(message, suggestion) {
        textSent = session.request("warn", { message, suggestion }).catch(() => {});
      },
      allowMessages() {},
      sendPreview: (changes) => annotate("changes", changes),
      async sendState(resourceIds, drift) {
        const [inReply = []] = inBatches(resourceIds);
        await annotate("resourceIds", resourceIds.slice(inReply.length));
        await annotate("changes", drift);
        return inReply;
      },
      sendSecrets: (outputs) => annotate("secretOutputs", outputs),
      async sendDetails({ plannedOutputs, drift = [], ...rest }) {
        await annotate("plannedOutputs", plannedOutputs ?? []);
        await annotate("drift", drift);
        if (!plannedOutputs && Object.values(rest).every((value) => value === undefined)) return;
        await session.request("annotate", { requestId: call.id, plansOutputs: plannedOutputs !== undefined, ...rest });
      },
      flush: async () => textSent,
    };
  }

  async removeKeys(keys: string[]): Promise<void> {
    await this.#session.request("removeKeys", { keys });
  }

  close(): void {
    this.#session.close();
  }
}

function joinInstructions(requests: readonly InstructRequest[]): Instructions {
  const [first] = requests;
  if (!first) return {};
  const { destroy, force, purge, confirmed, stateVersion, outputsOnly, refresh, planAllows } = first;
  const ifAny = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);
  const changes = requests
    .flatMap(({ plannedChanges }) => plannedChanges)
    .map(({ changeType, name, resourceType, resourceId, properties }) => ({
      action: changeType,
      name,
      type: resourceType,
      id: resourceId,
      properties: properties.map(({ path, before, after, unknown }) => ({ path, before, after, unknown })),
    }));
  return {
    destroy: destroy ? { force, purge } : undefined,
    confirmed,
    stateVersion,
    outputsOnly,
    refresh,
    targets: ifAny(first.targets),
    replace: ifAny(first.replace),
    unknownKeys: ifAny(first.unknownKeys),
    plan: planAllows ? { changes, allows: planAllows as Plan["allows"] } : undefined,
  };
}
