import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { installExtension, type Sandbox, type TestExtension } from "@purvey/test-support";
import { onTestFinished } from "vitest";

export type Manifest = Omit<TestExtension, "source" | "script">;

/** How the host started the process. */
export interface Start {
  args: string[];
  variables: Record<string, string>;
}

/** Either leave with an exit code, or run a program in the stand-in's place, against another server. */
export type Order = { exitCode: number } | { program: string; server: string };

/**
 * Installs an extension whose process only asks the test what to do, so that the test itself can speak to the host.
 * If `onStart` rejects, the process exits with 70 and the test fails.
 */
export async function installStandIn(sandbox: Sandbox, manifest: Manifest, onStart: (start: Start) => Promise<Order>) {
  const failures = [];
  const server = createServer(async (request, response) => {
    const order = await onStart(await json(request)).catch((error) => {
      failures.push(error);
      return { exitCode: 70 };
    });
    response.end(JSON.stringify(order));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (failures.length > 0) throw failures[0];
  });
  await installExtension(sandbox, { ...manifest, script: script(server.address().port) });
}

const script = (port: number) => `
const args = process.argv.slice(2);
require("node:http")
  .request({ host: "127.0.0.1", port: ${port}, method: "POST" }, async (response) => {
    const { exitCode, program, server } = await require("node:stream/consumers").json(response);
    const options = { stdio: "inherit", env: { ...process.env, AZD_SERVER: server } };
    process.exit(exitCode ?? require("node:child_process").spawnSync(program, args, options).status ?? 1);
  })
  .end(JSON.stringify({ args, variables: process.env }));
`;
