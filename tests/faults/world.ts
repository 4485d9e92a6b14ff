import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Ledger, LocalStore } from "@purvey/dynamic/internal/state";
import { expect } from "vitest";
import { createProject } from "./project.ts";

export interface Item {
  name: string;
  /** A change is an update. */
  text: string;
  /** A change is a replacement. */
  zone: number;
  needs?: string;
  deleteBeforeReplace?: boolean;
}

// As with a remote service, a call takes effect whole, and each create makes a new thing: one made twice shows as two.
const itemFile = `
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dynamic } from "@purvey/dynamic";

function save(id, props) {
  mkdirSync("world/drafts", { recursive: true });
  writeFileSync("world/drafts/" + id, JSON.stringify(props));
  renameSync("world/drafts/" + id, "world/" + id);
  return { id, outs: props };
}

const provider = {
  diff: async (_id, olds, news) => ({
    changes: olds.text !== news.text || olds.zone !== news.zone,
    replaces: olds.zone === news.zone ? [] : ["zone"],
  }),
  create: async ({ name, text, zone }) => save(name + Math.random().toString().slice(1), { name, text, zone }),
  update: async (id, _olds, { name, text, zone }) => save(id, { name, text, zone }),
  delete: async (id) => rmSync("world/" + id, { force: true }),
};

export class Item extends dynamic.Resource {
  constructor(name, props, options) {
    super(provider, name, { ...props, name }, options);
  }
}`;

const programFile = `
import { readFileSync, writeFileSync } from "node:fs";
import { all } from "@purvey/dynamic";
import { Item } from "./item";

const items = new Map();
for (const { name, text, zone, needs, deleteBeforeReplace } of JSON.parse(readFileSync("items.json", "utf8"))) {
  const item = new Item(name, { text, zone }, { dependsOn: items.get(needs), deleteBeforeReplace });
  all([item.id, item.text]).apply((result) => writeFileSync("finished", JSON.stringify(result) + "\\n", { flag: "a" }));
  items.set(name, item);
}
export const ITEM_COUNT = items.size;`;

/** A project of dynamic resources, each of which is a file in `world/`, with ways to hold its state to those files. */
export function createWorld(sandbox = createProject("dynamic")) {
  sandbox.write({ "infra/item.ts": itemFile, "infra/index.ts": programFile, "items.json": "[]" });
  const pathOf = (name: string) => join(sandbox.projectPath, name);
  const things = () =>
    (existsSync(pathOf("world")) ? readdirSync(pathOf("world")) : [])
      .filter((id) => id !== "drafts")
      .sort()
      .map((id) => ({ id, ...JSON.parse(sandbox.read(`world/${id}`)) }));
  const readRecords = async () =>
    (await Ledger.read({ store: new LocalStore(pathOf(".azure/dev")), layer: "", keyring: {} })).records();
  const unrecorded = (records) => things().filter(({ id }) => !records.some((record) => record.id === id));

  /** The results that the program has been given since the last time of asking. */
  function takeFinished() {
    const lines = existsSync(pathOf("finished")) ? sandbox.read("finished").split("\n").slice(0, -1) : [];
    rmSync(pathOf("finished"), { force: true });
    return lines.map((line) => JSON.parse(line));
  }

  return {
    sandbox,
    things,
    declare: (items: Item[]) => sandbox.write({ "items.json": JSON.stringify(items) }),

    /** The state opens, has every finished step, says nothing untrue, and has at least a doubt for every thing. */
    async expectAccountedFor(command: string) {
      const records = await readRecords();
      const sure = records.filter((record) => !record.pending && !record.pendingReplacement);
      const known = sure.map(({ id, outputs }) => ({ id, ...outputs }));
      // In a down the program sees what is about to be deleted.
      const finished = takeFinished().filter(() => command !== "down");
      for (const [id, text] of finished) expect(known).toContainEqual(expect.objectContaining({ id, text }));
      expect(things()).toEqual(expect.arrayContaining(known));

      const inDoubt = records.filter(({ pending }) => pending === "create").map(({ inputs }) => inputs);
      for (const { id: _id, ...props } of unrecorded(records)) expect(inDoubt).toContainEqual(props);
      // This file is what keeps "env remove" from orphaning them.
      if (things().length > 0) expect(existsSync(pathOf(".azure/dev/dynamic.live.json"))).toBe(true);
    },

    /** Looks for each resource whose create is in doubt, as a user would, and says what was found. */
    async settleDoubts() {
      const records = await readRecords();
      const doubts = records.filter(({ pending }) => pending === "create");
      const found = unrecorded(records);
      for (const { id, name } of found) {
        const { key } = doubts.find(({ inputs }) => inputs.name === name);
        await sandbox.purvey("dynamic", "state", "adopt", `#${key}`, id);
      }
      if (doubts.length > found.length) await sandbox.purvey("dynamic", "state", "retry", "--all");
    },

    async expectToBe(items: Item[]) {
      expect(things()).toMatchObject(items.map(({ name, text, zone }) => ({ name, text, zone })));
      const recorded = (await readRecords()).map(({ id, pending }) => pending ?? id);
      expect(recorded.sort()).toEqual(things().map(({ id }) => id));
      expect(existsSync(pathOf(".azure/dev/dynamic.live.json"))).toBe(items.length > 0);
      takeFinished();
    },
  };
}
