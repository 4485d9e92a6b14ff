import type { ProcessExit, ProcessOptions, RunningProcess } from "@purvey/base/process";
import type { Peer } from "../peer.ts";

const needed = ["AZD_SERVER", "AZD_ACCESS_TOKEN", "AZD_ENVIRONMENT"];

/** Stands in for a process that its author starts, most likely in a debugger. It counts as ended once it disconnects. */
export function awaitAttachment(peer: Peer, { variables, cwd }: ProcessOptions): RunningProcess {
  const lines = [
    `Waiting for extension "${peer.extension.id}". Start it in ${cwd} with the argument "listen" and these variables:`,
    ...needed.flatMap((name) => (variables[name] ? [`  ${name}=${variables[name]}`] : [])),
  ];
  peer.context.events.emit("notice", lines.join("\n"));
  const exited = new Promise<ProcessExit>((resolve) => {
    for (const event of ["disconnect", "close"] as const)
      peer.events.once(event, () => resolve({ exitCode: 0, signal: null }));
  });
  return { pid: undefined, exited, lastOutput: () => "", stop: async () => {} };
}
