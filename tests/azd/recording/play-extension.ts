import type { Sandbox } from "@purvey/test-support";
import { expect, onTestFinished } from "vitest";
import { connect, decode, encode } from "./grpc.ts";
import { Inbox } from "./inbox.ts";
import type { Exchange } from "./recording.ts";
import { installStandIn, type Manifest, type Start } from "./stand-in.ts";

/** Installs an extension whose processes play the recorded ones in turn. The test fails if the host strays from them. */
export async function installReplay(sandbox: Sandbox, manifest: Manifest, exchanges: readonly Exchange[]) {
  const remaining = [...exchanges];
  onTestFinished(() =>
    expect(
      remaining.map(({ args }) => args),
      "recorded, but never started",
    ).toEqual([]),
  );
  await installStandIn(sandbox, manifest, async (start) => {
    const exchange = remaining.shift();
    expect(start).toMatchObject({ args: exchange?.args, variables: exchange?.variables });
    await playExtension(exchange, start);
    return { exitCode: 0 };
  });
}

async function playExtension({ steps }: Exchange, { variables }: Start): Promise<void> {
  const host = connect(variables.AZD_SERVER, variables.AZD_ACCESS_TOKEN);
  const letters = new Map(
    steps.filter(({ from }) => from === "host").map((step) => [step, { method: step.stream, message: step.message }]),
  );
  const inbox = new Inbox([...letters.values()]);
  const streams = new Map();
  const endings = [];
  for (const method of new Set(steps.flatMap(({ stream }) => stream ?? []))) {
    const stream = host.open(method).on("data", (bytes) => inbox.receive(method, decode(method, "host", bytes)));
    streams.set(method, stream);
    endings.push(new Promise((resolve) => stream.on("status", ({ code }) => setImmediate(resolve, code))));
  }
  const ended = Promise.all(endings).finally(() => inbox.close());

  for (const step of steps) {
    if (step.from === "host") await inbox.arrivalOf(letters.get(step));
    else if (step.stream)
      streams.get(step.stream).write(encode(step.stream, "extension", inbox.outgoing(step.message)));
    else {
      const { code, reply } = await host.call(step.call, step.request);
      expect({ code, reply }, step.call).toEqual({ code: step.refused?.code ?? 0, reply: step.reply });
    }
  }
  // Any other ending makes a Go extension exit with an error.
  expect(await inbox.guard(ended)).toEqual(endings.map(() => 0));
  host.close();
}
