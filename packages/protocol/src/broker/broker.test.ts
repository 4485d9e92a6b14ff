import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { PurveyError } from "@purvey/base";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { EventMessageSchema } from "../gen/azdext/event_pb.ts";
import { ProvisioningMessageSchema } from "../gen/azdext/provisioning_pb.ts";
import { ValidationMessageSchema } from "../gen/azdext/validation_pb.ts";
import { Broker } from "./broker.ts";
import { maxMessageBytes, Outbox } from "./outbox.ts";

async function* throughBytes(schema, messages) {
  for await (const message of messages) yield fromBinary(schema, toBinary(schema, message));
}

function connect(schema = ProvisioningMessageSchema) {
  const [host, extension] = [new Broker(schema, "The extension"), new Broker(schema, "The host")];
  host.receive(throughBytes(schema, extension.outgoing));
  extension.receive(throughBytes(schema, host.outgoing));
  onTestFinished(() => host.close());
  return { host, extension };
}

/** A broker whose peer is the test, which can send anything. */
function withRawPeer() {
  const broker = new Broker(ProvisioningMessageSchema, "The peer");
  const incoming = new Outbox();
  broker.receive(incoming);
  const sent = broker.outgoing[Symbol.asyncIterator]();
  return {
    broker,
    send: (message) => incoming.push(create(ProvisioningMessageSchema, message)),
    next: async () => (await sent.next()).value,
  };
}

const never = () => new Promise(() => {});

describe("requests", () => {
  test("go both ways on one stream", async () => {
    const { host, extension } = connect();
    const registered = [];
    host.handle("registerProvisioningProvider", ({ name }) => registered.push(name) && {});
    extension.handle("plannedOutputs", ({ providerName }) => ({ plannedOutputs: [{ name: `${providerName}_URL` }] }));
    await extension.request("registerProvisioningProvider", { name: "db" });
    expect(registered).toEqual(["db"]);
    expect(await host.request("plannedOutputs", { providerName: "db" })).toMatchObject({
      plannedOutputs: [{ name: "db_URL" }],
    });
  });

  test("that overlap each get their own progress, in order and before their own result", async () => {
    const calls = fc.array(fc.array(fc.boolean(), { maxLength: 8 }), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(calls, async (pauses) => {
      const { host, extension } = connect();
      extension.handle("preview", async ({ providerName }, { progress }) => {
        for (const [step, pause] of pauses[providerName].entries()) {
          progress(`${providerName}.${step}`);
          if (pause) await new Promise(setImmediate);
        }
        return { result: { preview: { summary: `${providerName}.done` } } };
      });
      const seen = await Promise.all(
        pauses.map(async (_, call) => {
          const lines = [];
          const reply = await host.request(
            "preview",
            { providerName: `${call}` },
            { progress: (line) => lines.push(line) },
          );
          return [...lines, reply.result.preview.summary];
        }),
      );
      expect(seen).toEqual(pauses.map((steps, call) => [...steps.map((_, step) => `${call}.${step}`), `${call}.done`]));
    });
    await fc.assert(property, { seed: 11, numRuns: 60 });
  });

  test("with no handler get an error", async () => {
    await expect(connect().host.request("destroy", {})).rejects.toMatchObject({
      code: "unknown_request",
      message: expect.stringContaining("destroy"),
    });
  });

  test("of a kind that the schema lacks get an error", async () => {
    const { send, next } = withRawPeer();
    send({ requestId: "from-a-newer-peer" });
    expect(await next()).toMatchObject({
      requestId: "from-a-newer-peer",
      error: { source: { value: { code: "unknown_request" } } },
    });
  });

  test("can be given up, and a late reply then does no harm", async () => {
    const { broker, send, next } = withRawPeer();
    const controller = new AbortController();
    const abandoned = broker.request("deploy", {}, { signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(abandoned).rejects.toThrow("enough");
    send({ requestId: (await next()).requestId, messageType: { case: "deployResponse", value: {} } });

    const later = broker.request("ensureEnv", {});
    send({ requestId: (await next()).requestId, messageType: { case: "ensureEnvResponse", value: {} } });
    await expect(later).resolves.toMatchObject({ $typeName: "azdext.ProvisioningEnsureEnvResponse" });
  });

  test("can be cancelled at the handler, which still answers", async () => {
    const { host, extension } = connect();
    extension.handle("deploy", (_, { id, signal }) => {
      extension.cancel(id, new PurveyError("cancelled", "Stop."));
      throw signal.reason;
    });
    await expect(host.request("deploy", {})).rejects.toMatchObject({ code: "cancelled" });
  });
});

describe("progress", () => {
  test("is withheld where azd would take it for the reply, and after the reply", async () => {
    const { host, extension } = connect();
    const received = [];
    host.events.on(
      "message",
      (direction, { messageType }) => direction === "received" && received.push(messageType.case),
    );
    let late;
    extension.handle("state", (_, { progress }) => progress("reading") ?? {});
    extension.handle("deploy", (_, { progress }) => {
      late = progress;
      return {};
    });
    await host.request("deploy", {});
    late("too late");
    await host.request("state", {});
    expect(received).toEqual(["deployResponse", "stateResponse"]);
  });

  test("in a flood is thinned out, keeping the count and the last message", async () => {
    const { host, extension } = connect();
    extension.handle("deploy", (_, { progress }) => {
      for (let step = 1; step <= 200_000; step++) progress(`step ${step}`);
      return {};
    });
    const lines = [];
    await host.request("deploy", {}, { progress: (line) => lines.push(line) });
    expect(lines.slice(9_999)).toEqual(["step 10000", "(189999 messages skipped)", "step 200000"]);
  });
});

describe("a stream that ends", () => {
  test("rejects what is pending and what comes later, and aborts what is running", async () => {
    const { host, extension } = connect();
    const running = new Promise((resolve) => extension.handle("deploy", (_, { signal }) => resolve(signal) ?? never()));
    const pending = host.request("deploy", {});
    const signal = await running;
    extension.close();
    await expect(pending).rejects.toMatchObject({
      code: "stream_closed",
      message: 'The extension did not answer "deploy" before its stream closed.',
    });
    await expect(host.request("state", {})).rejects.toMatchObject({ code: "stream_closed" });
    expect(signal.aborted).toBe(true);
  });

  test("by failing says why", async () => {
    const broker = new Broker(ProvisioningMessageSchema, "The peer");
    const pending = broker.request("deploy", {});
    await broker.receive({
      [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error("Connection reset.")) }),
    });
    await expect(pending).rejects.toThrow("Connection reset.");
  });
});

describe("nonsense", () => {
  test.for([
    ["another request's reply", { case: "stateResponse", value: {} }, "stateResponse"],
    ["nothing", undefined, "an empty message"],
  ])("such as %s in place of the reply is no success", async ([, messageType, shown]) => {
    const { broker, send, next } = withRawPeer();
    const pending = broker.request("deploy", {});
    send({ requestId: (await next()).requestId, messageType });
    await expect(pending).rejects.toMatchObject({
      code: "invalid_reply",
      message: `The peer answered "deploy" with ${shown}.`,
    });
  });

  test("such as a reply with a made-up id leaves nobody waiting", async () => {
    const { broker, send } = withRawPeer();
    const pending = broker.request("deploy", {});
    send({ requestId: "invented", messageType: { case: "deployResponse", value: {} } });
    await expect(pending).rejects.toThrow("never made");
  });

  test.for([
    ["too large", "x".repeat(maxMessageBytes), /the limit is 4194304/],
    ["of the wrong type", undefined, /cannot be sent/],
  ])("such as a message that is %s fails its own call alone", async ([, summary, problem]) => {
    const { host, extension } = connect();
    const value = summary ? { summary } : { changes: [null] };
    extension.handle("preview", () => ({ result: { preview: value } }));
    extension.handle("ensureEnv", () => ({}));
    await expect(host.request("preview", {})).rejects.toThrow(problem);
    await expect(host.request("ensureEnv", {})).resolves.toBeDefined();
  });
});

describe("the event stream", () => {
  test("pairs a status with its invocation by event and service", async () => {
    const { host, extension } = connect(EventMessageSchema);
    extension.handle("invokeServiceHandler", async ({ service }) => {
      if (service.name === "api") throw new PurveyError("unhealthy", "The API is down.", { suggestion: "Start it." });
      await new Promise(setImmediate);
      return {};
    });
    const invoke = (name) => host.request("invokeServiceHandler", { eventName: "predeploy", service: { name } });
    expect(await Promise.allSettled([invoke("web"), invoke("api")])).toMatchObject([
      { value: { eventName: "predeploy", serviceName: "web", status: "completed" } },
      { reason: { code: "unhealthy", suggestion: "Start it." } },
    ]);
  });

  test("answers an invocation that has no handler", async () => {
    const { host } = connect(EventMessageSchema);
    await expect(host.request("invokeProjectHandler", { eventName: "predeploy" })).rejects.toMatchObject({
      code: "unknown_request",
    });
  });
});

test("a handler of an irregular request may leave it unanswered", async () => {
  const { host, extension } = connect(ValidationMessageSchema);
  const [keys, replies] = [[], []];
  extension.events.on(
    "message",
    (direction, { messageType }) => direction === "sent" && replies.push(messageType.case),
  );
  extension.handle(
    "prepareValidationContextChunk",
    ({ key, isLastKey }) => keys.push(key) && (isLastKey ? {} : undefined),
  );
  host.notify("prepareValidationContextChunk", { key: "first" });
  await host.request("prepareValidationContextChunk", { key: "last", isLastKey: true });
  expect({ keys, replies }).toEqual({ keys: ["first", "last"], replies: ["prepareValidationContextResponse"] });
});
