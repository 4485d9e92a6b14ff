import { readFileSync } from "node:fs";
import type { StartedCommand } from "@purvey/test-support";

export interface Measurement {
  ms: number;
  /** The sum of the peak resident sizes of the process and all that it started. Known on Linux only. */
  megabytes: number;
  output: string;
}

/** Times a whole process, which must succeed. Watching its memory takes a little CPU, so that is optional. */
export async function measure(start: () => StartedCommand, { memory = false } = {}): Promise<Measurement> {
  const peaks = new Map<string, number>();
  const began = performance.now();
  const { child, finished } = start();
  const watcher = memory ? setInterval(() => notePeaks(String(child.pid), peaks), 20) : undefined;
  const { exitCode, output } = await finished;
  const ms = performance.now() - began;
  clearInterval(watcher);
  if (exitCode !== 0) throw new Error(`${child.spawnargs.join(" ")} exited with ${exitCode}:\n${output.slice(-4000)}`);
  return { ms, megabytes: [...peaks.values()].reduce((sum, kilobytes) => sum + kilobytes, 0) / 1024, output };
}

/** The median of each contender over several rounds. They take turns, so a change in load hits all alike. */
export async function medians<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(contenders).map(([name, run]) => ({
    name,
    run,
    samples: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, samples } of entries) samples.push(await run());
  }
  const middle = (samples: number[]): number | undefined =>
    samples.sort((one, other) => one - other)[samples.length >> 1];
  return Object.fromEntries(entries.map(({ name, samples }) => [name, middle(samples)])) as Record<Name, number>;
}

/** A contender for `medians` that gives a process's time. */
export function timeOf(start: () => StartedCommand): () => Promise<number> {
  return async () => (await measure(start)).ms;
}

function notePeaks(pid: string, peaks: Map<string, number>): void {
  try {
    const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8")) ?? [];
    if (kilobytes) peaks.set(pid, Number(kilobytes));
    for (const child of readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [])
      notePeaks(child, peaks);
  } catch {
    // It has exited, or this is not Linux.
  }
}
