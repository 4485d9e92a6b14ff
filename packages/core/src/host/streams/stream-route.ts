import type { DescMethodBiDiStreaming } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { Code, ConnectError, type HandlerContext } from "@connectrpc/connect";
import { Broker, type Envelope } from "@purvey/protocol";
import type { HostScope } from "../host-scope.ts";
import type { Peer } from "../peer.ts";
import type { Route } from "../server/service-table.ts";
import { traceMessages } from "../trace.ts";

/** All that sets one of the host's streams apart from the others. */
export interface StreamKind<E extends Envelope> {
  method: DescMethodBiDiStreaming<GenMessage<E>, GenMessage<E>>;
  /** What an extension must declare to open it. */
  capability: string | undefined;
  /** Handles what the extension sends on it of its own accord. */
  accept(broker: Broker<E>, peer: Peer, scope: HostScope): void;
}

/** Serves a stream to one peer: each time the peer opens it, a broker runs until either end closes. */
export function streamRoute<E extends Envelope>(
  { method, capability, accept }: StreamKind<E>,
  scope: HostScope,
  peer: Peer,
): Route {
  const { id, capabilities } = peer.extension;

  async function* serve(incoming: AsyncIterable<E>, { signal }: HandlerContext): AsyncIterable<E> {
    if (capability && !capabilities.includes(capability)) {
      const message = `Extension "${id}" does not declare the capability "${capability}". Add it to extension.yaml.`;
      throw new ConnectError(message, Code.PermissionDenied);
    }
    const broker = new Broker(method.input, `Extension "${id}"`);
    if (peer.context.debug) traceMessages(peer.context, id, broker, method.input);
    peer.adopt(broker);
    accept(broker, peer, scope);
    signal.addEventListener("abort", () => broker.close());
    void broker.receive(incoming);
    yield* broker.outgoing;
  }

  return { service: method.parent, methods: { [method.localName]: serve } };
}
