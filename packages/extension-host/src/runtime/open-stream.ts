import type { DescMethodBiDiStreaming } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Transport } from "@connectrpc/connect";
import { Broker, type Envelope } from "@purvey/protocol";

/** Messages can be sent at once. A stream that cannot be opened closes its broker with the cause. */
export function openStream<E extends Envelope>(
  transport: Transport,
  rpc: DescMethodBiDiStreaming<GenMessage<E>, GenMessage<E>>,
): Broker<E> {
  const broker = new Broker(rpc.input, "The host");
  async function* incoming(): AsyncIterable<E> {
    const outgoing = broker.outgoing as AsyncIterable<never>;
    yield* (await transport.stream(rpc, undefined, undefined, undefined, outgoing)).message as AsyncIterable<E>;
  }
  void broker.receive(incoming());
  return broker;
}
