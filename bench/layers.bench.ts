import { createSandbox, type Sandbox } from "@purvey/test-support";
import { test } from "vitest";
import { medians, peaksAtOnce, timeOf } from "./support/measure.ts";
import { report, reportRatio } from "./support/report.ts";

function projectOf(count: number): Sandbox {
  const layers = Array.from({ length: count }, (_, index) => ({
    name: `l${index}`,
    config: { files: { "a.txt": "a" } },
  }));
  const sandbox = createSandbox({
    "azure.yaml": JSON.stringify({ name: "bench", infra: { provider: "demo", layers } }),
  });
  sandbox.variables.AZD_EXT_TIMEOUT = "120";
  return sandbox;
}

test.for([
  [50, 1],
  [500, 16],
])("%i layers, %i at a time", async ([count = 0, concurrency = 0]) => {
  const sandbox = projectOf(count);
  sandbox.variables.AZD_PROVISION_CONCURRENCY = String(concurrency);
  const peaks = await peaksAtOnce(() => sandbox.start(["provision", "-e", "dev"]));
  const title = `Provision ${count} layers, ${concurrency} at a time`;
  // The other two are Purvey and the extension's shared process.
  report(title, { value: peaks.processes, unit: "processes at once" }, { atMost: concurrency + 2 });
  report(title, { value: peaks.megabytes, unit: "MB at once" }, { atMost: 1000 });
  report(title, { value: peaks.residentMegabytes, unit: "MB if shared pages count for each process" });
});

/** An unchanged provision, with a history that is as long as it gets. */
async function longUsed(count: number): Promise<() => Promise<number>> {
  const sandbox = projectOf(count);
  await sandbox.purvey("provision", "-e", "dev");
  const path = ".azure/dev/.purvey-history.json";
  const history = JSON.parse(sandbox.read(path));
  const [run] = Object.values(history.runs);
  history.runs = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`run${index}`, run]));
  sandbox.write({ [path]: JSON.stringify(history) });
  return timeOf(() => sandbox.start(["provision"]));
}

test("time against the number of layers", async () => {
  const ms = await medians(1, { many: await longUsed(200), few: await longUsed(20) });
  reportRatio("Unchanged 200 layers / 20, each with a full history", ms.many, ms.few, "ms");
});
