import type { RunResult, Sandbox } from "@purvey/test-support";
import { connect } from "./grpc.ts";
import { installStandIn, type Start } from "./stand-in.ts";

/** Either tool. */
export interface Tool {
  run(args: string[]): Promise<RunResult>;
}

/**
 * Installs the command `visit`. The function that it returns runs that command, and `work` as the command's body, with
 * a connection to the host.
 */
export async function installVisitor(sandbox: Sandbox, capabilities: string[] = []) {
  const waiting = new Map();
  const manifest = { id: "test.visitor", namespace: "visit", capabilities: ["custom-commands", ...capabilities] };
  await installStandIn(sandbox, manifest, async (start) => {
    await waiting.get(start.args[0])(start);
    return { exitCode: 0 };
  });

  return async function visit<T>(tool: Tool, work: (host: ReturnType<typeof connect>, start: Start) => Promise<T>) {
    const key = String(waiting.size);
    let result: Promise<T> | undefined;
    waiting.set(key, (start: Start) => {
      const host = connect(start.variables.AZD_SERVER, start.variables.AZD_ACCESS_TOKEN);
      result = work(host, start).finally(host.close);
      return result.catch(() => {});
    });
    const { exitCode, output } = await tool.run(["visit", key]);
    if (!result || exitCode !== 0) throw new Error(`The command exited with ${exitCode}:\n${output}`);
    return result;
  };
}
