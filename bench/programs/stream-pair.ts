// A server and a child process that talk over one gRPC stream, through the broker or with connect-node alone.
// Usage: <bare|broker> <trips|progress|slow> <count>. It prints messages a second, and the child's peak memory.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { setImmediate, setTimeout } from "node:timers/promises";
import { createClient } from "@connectrpc/connect";
import { connectNodeAdapter, createGrpcTransport } from "@connectrpc/connect-node";
import { Broker } from "@purvey/protocol";
import {
  type ProvisioningMessage,
  ProvisioningMessageSchema,
  ProvisioningService,
} from "@purvey/protocol/azdext/provisioning";

type Incoming = AsyncIterable<ProvisioningMessage>;
type End = (incoming: Incoming) => AsyncIterable<object>;

const [way, work, countText, port] = process.argv.slice(2);
const count = Number(countText);
const [requests, lines] = work === "trips" ? [count, 0] : [1, count];
const line = (index: number): string => `Creating resource number ${index}`;
let began = 0;
let rate = 0;

/** The work is timed from the child's first message, and ends with the last reply. */
const servers: Record<string, End> = {
  async *bare(incoming) {
    const request = (id: number) => ({
      requestId: `${id}`,
      messageType: { case: "deployRequest", value: { providerName: "p" } },
    });
    let sent = 0;
    for await (const { messageType } of incoming) {
      if (messageType.case === "progressMessage") continue;
      began ||= performance.now();
      if (sent === requests) break;
      yield request(++sent);
    }
    rate = count / (performance.now() - began);
  },
  broker(incoming) {
    const broker = new Broker(ProvisioningMessageSchema, "The child");
    broker.handle("registerProvisioningProvider", () => {
      void (async () => {
        began = performance.now();
        for (let sent = 0; sent < requests; sent++)
          await broker.request("deploy", { providerName: "p" }, { progress() {} });
        rate = count / (performance.now() - began);
        broker.close();
      })();
      return {};
    });
    void broker.receive(work === "slow" ? slowly(incoming) : incoming);
    return broker.outgoing;
  },
};

const clients: Record<string, End> = {
  async *bare(incoming) {
    yield { requestId: "0", messageType: { case: "registerProvisioningProviderRequest", value: { name: "p" } } };
    for await (const { requestId } of incoming) {
      for (let index = 0; index < lines; index++) {
        const value = { requestId, message: line(index), timestamp: BigInt(Date.now()) };
        yield { requestId, messageType: { case: "progressMessage", value } };
      }
      yield { requestId, messageType: { case: "deployResponse", value: { result: { deployment: {} } } } };
    }
  },
  broker(incoming) {
    const broker = new Broker(ProvisioningMessageSchema, "The server");
    let unsent = 0;
    broker.handle("deploy", async (_, { progress }) => {
      for (let index = 0; index < lines; index++) {
        progress(line(index));
        // For speed, every message must arrive, so the sender keeps short of where the broker would thin them out.
        if (work === "progress" && ++unsent > 5000) while (unsent > 2500) await setImmediate();
        if (work === "slow" && index % 1000 === 0) await setImmediate();
      }
      return { result: { deployment: {} } };
    });
    void broker.request("registerProvisioningProvider", { name: "p" });
    void broker.receive(incoming);
    return {
      [Symbol.asyncIterator]() {
        const outgoing = broker.outgoing[Symbol.asyncIterator]();
        return Object.assign(Object.create(outgoing), {
          next() {
            unsent--;
            return outgoing.next();
          },
          throw: outgoing.throw?.bind(outgoing),
          return: outgoing.return?.bind(outgoing),
        });
      },
    };
  },
};

async function* slowly(incoming: Incoming): Incoming {
  let read = 0;
  for await (const message of incoming) {
    if (++read % 20 === 0) await setTimeout(2);
    yield message;
  }
}

if (port) {
  const client = createClient(ProvisioningService, createGrpcTransport({ baseUrl: `http://127.0.0.1:${port}` }));
  const incoming: Incoming = { [Symbol.asyncIterator]: () => replies[Symbol.asyncIterator]() };
  const outgoing = async function* () {
    await setImmediate();
    yield* clients[way](incoming);
    process.send?.(process.resourceUsage().maxRSS / 1024, () => process.exit());
  };
  const replies: Incoming = client.stream(outgoing());
} else {
  const adapter = connectNodeAdapter({
    routes: (router) => router.service(ProvisioningService, { stream: servers[way] }),
  });
  const server = createServer(adapter).listen(0, "127.0.0.1");
  await once(server, "listening");
  const child = fork(process.argv[1], [way, work, countText, `${(server.address() as AddressInfo).port}`]);
  const [megabytes] = await once(child, "message");
  console.log(JSON.stringify({ perSecond: rate * 1000, megabytes }));
  process.exit();
}
