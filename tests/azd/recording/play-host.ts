import { isDeepStrictEqual } from "node:util";
import { Metadata } from "@grpc/grpc-js";
import type { RunResult, Sandbox } from "@purvey/test-support";
import { expect } from "vitest";
import { decode, encode, isStream, serve } from "./grpc.ts";
import { Inbox } from "./inbox.ts";
import type { Exchange, Step } from "./recording.ts";

const token = "recorded.access.token";

/**
 * Starts `program` and plays the host's side of an exchange to it, then leaves as abruptly as azd does. Rejects if the
 * program strays from its side. It is free to repeat or leave out a call that only reads.
 */
export async function playHost(sandbox: Sandbox, program: string, exchange: Exchange): Promise<RunResult> {
  const refusedStreams = exchange.steps.filter(({ stream, refused }) => stream && refused);
  const steps = exchange.steps.filter(({ stream }) => !refusedStreams.some((other) => other.stream === stream));
  const letters = new Map(
    steps
      .filter((step) => step.from === "extension" || (step.call && !onlyReads(step.call)))
      .map((step) => [step, { method: step.stream ?? step.call, message: step.message ?? step.request }]),
  );
  const inbox = new Inbox([...letters.values()]);
  const streams = new Map();
  const tokens = new Set();
  let position = 0;

  /** The answer that held at this point of the recording. */
  function recordedRead(method: string, request: object): Step | undefined {
    const isSame = (step) => step.call === method && isDeepStrictEqual(step.request, request);
    return steps.slice(0, position).findLast(isSame) ?? steps.find(isSame);
  }

  const server = await serve((method, call) => {
    tokens.add(call.metadata.get("authorization")[0]);
    const refusal = refusedStreams.find(({ stream }) => stream === method);
    if (refusal) return answer(call, refusal);
    if (isStream(method)) streams.set(method, call);
    call.on("data", (bytes) => {
      const message = decode(method, "extension", bytes);
      const read = onlyReads(method) && recordedRead(method, message);
      if (read) answer(call, read);
      else inbox.receive(method, message, call);
    });
  });
  const variables = { ...exchange.variables, AZD_SERVER: server.address, AZD_ACCESS_TOKEN: token };
  const { finished } = sandbox.spawn(process.execPath, [program, ...exchange.args], { variables });
  void finished.then(() => inbox.close());

  for (; position < steps.length; position++) {
    const step = steps[position];
    const call = letters.has(step) && (await inbox.arrivalOf(letters.get(step)));
    if (step.call && call) answer(call, step);
    if (step.from === "host") streams.get(step.stream).write(encode(step.stream, "host", inbox.outgoing(step.message)));
  }
  if (streams.size > 0) server.stop();
  const result = await inbox.guard(finished);
  expect([...tokens].filter((sent) => sent !== token)).toEqual([]);
  return result;
}

function onlyReads(method: string): boolean {
  return /\/(Get|List)/.test(method);
}

function answer(call, { call: method, reply, refused }: Step): void {
  if (!refused) {
    call.write(encode(method, "host", reply));
    call.end();
    return;
  }
  const metadata = new Metadata();
  if (refused.detailsBin) metadata.set("grpc-status-details-bin", Buffer.from(refused.detailsBin, "base64"));
  call.emit("error", { ...refused, metadata });
}
