import { join } from "node:path";
import { temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { ConfigFile } from "../config/index.ts";
import { History } from "./history.ts";
import { mergeInto } from "./sharing/merge.ts";

const run = (result, layerResult, startedAt = "2026-01-01T00:00:00.000Z") => ({
  command: "provision",
  user: "a",
  host: "elsewhere",
  startedAt,
  result,
  layers: [{ name: "db", provider: "demo", result: layerResult }],
});

function historyOf(runs) {
  const directory = temporaryDirectory({ "history.json": JSON.stringify({ version: 1, runs }) });
  const file = new ConfigFile(join(directory, "history.json"), {
    configDirectory: directory,
    platform: process.platform,
  });
  return { file, history: new History(file) };
}

const entriesOf = (runs) => historyOf(runs).history.entries();

test.for([
  ["running", "killed"],
  ["succeeded", "succeeded"],
])("a run that another checkout gave up, and that its own last saw %s, is %s", async ([seen, result]) => {
  const base = { first: run("running", "not started") };
  const { file, history } = historyOf(base);
  await history.save({ id: "second", ...run("succeeded", "succeeded", "2025-01-01") }, ["db"]);
  const shared = file.read().runs;
  mergeInto(shared, base, { first: run(seen, seen) }, "theirs");
  expect(entriesOf(shared)[0]).toEqual({ id: "first", ...run(result, result) });
});

test("a damaged date leaves the other runs in order", () => {
  const on = (date) => run("succeeded", "succeeded", date);
  const entries = entriesOf({ old: on("2026-01-01"), damaged: on("?"), recent: on("2026-02-01") });
  expect(entries.map(({ id }) => id)).toEqual(["recent", "old", "damaged"]);
});

test.for([
  [10, 100],
  [1000, 5],
  [6000, 1],
])("of runs with %i layers, the latest %i are kept", async ([count, kept]) => {
  const layers = Array.from({ length: count }, (_, index) => ({
    name: `l${index}`,
    provider: "demo",
    result: "failed",
  }));
  const inYear = (year) => ({ ...run("failed", "failed", `${year}-01-01`), layers });
  const years = Array.from({ length: kept + 1 }, (_, index) => String(2100 - index));
  const { history } = historyOf(Object.fromEntries(years.slice(1).map((year) => [year, inYear(year)])));
  await history.save({ id: "2100", ...inYear(2100) }, []);
  expect(history.entries().map(({ id }) => id)).toEqual(years.slice(0, kept));
});
