import type { Sandbox } from "@purvey/test-support";
import { connect, decode, isStream, type Side, serve } from "./grpc.ts";
import type { Exchange, Status, Step } from "./recording.ts";
import { installStandIn, type Manifest } from "./stand-in.ts";

const keptVariables = ["AZD_ENVIRONMENT", "AZD_NO_PROMPT", "AZURE_ENV_NAME"];
/** OK, CANCELLED, INTERNAL and UNAVAILABLE: how a stream ends when a host leaves. */
const partingCodes = [0, 1, 13, 14];

/** Installs `program` behind a proxy. The list that it returns grows with each process that the host starts. */
export async function installTapped(sandbox: Sandbox, manifest: Manifest, program: string): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  await installStandIn(sandbox, manifest, async ({ args, variables }) => {
    const kept = keptVariables.filter((name) => variables[name]).map((name) => [name, variables[name]]);
    const exchange = { args, variables: Object.fromEntries(kept), steps: [] };
    exchanges.push(exchange);
    const host = connect(variables.AZD_SERVER, variables.AZD_ACCESS_TOKEN);
    const proxy = await serve((method, fromExtension) =>
      relay(method, fromExtension, host.open(method), exchange.steps),
    );
    return { program, server: proxy.address };
  });
  return exchanges;
}

function relay(method: string, extension, host, steps: Step[]): void {
  const call = { call: method };
  function note(from: Side, bytes: Buffer): void {
    const message = decode(method, from, bytes);
    if (isStream(method)) steps.push({ stream: method, from, message });
    else if (from === "extension") steps.push(Object.assign(call, { request: message }));
    else call.reply = message;
  }

  extension.on("data", (bytes) => {
    note("extension", bytes);
    host.write(bytes);
  });
  extension.on("end", () => host.end()).on("cancelled", () => host.cancel());
  host.on("data", (bytes) => {
    note("host", bytes);
    extension.write(bytes);
  });
  host.on("status", ({ code, details, metadata }) => {
    const refused: Status = {
      code,
      details,
      detailsBin: metadata.get("grpc-status-details-bin")[0]?.toString("base64"),
    };
    if (!isStream(method) && code !== 0) call.refused = refused;
    if (isStream(method) && !partingCodes.includes(code)) steps.push({ stream: method, refused });
    setImmediate(() => (code === 0 ? extension.end() : extension.emit("error", { code, details, metadata })));
  });
}
