import { describe, expect, it, vi } from "vitest";
import { type CustomResourceOptions, dynamic, isUnknown, log, output, runtime } from "../index.ts";
import { Ledger } from "../state/ledger.ts";
import { adoptCreate, retryCreates } from "../state/repairs.ts";
import { unknownValue } from "../values/index.ts";
import { actions, createThings } from "./fixtures/harness.ts";

describe("a resource's life", () => {
  it("is created, left alone, updated, replaced and deleted", async () => {
    const { provision, preview, Thing, calls } = createThings();
    const story: [object | undefined, string[]][] = [
      [{ fixed: 1, value: 1 }, ["create a1"]],
      [{ value: 1, fixed: 1 }, []],
      [{ fixed: 1, value: 2 }, ["update a1"]],
      [{ fixed: 2, value: 2 }, ["create a2", "delete a1"]],
      [undefined, ["delete a2"]],
    ];
    for (const [props, expected] of story) {
      const program = () => void (props && new Thing("a", props));
      const plan = await preview(program);
      expect(calls()).toEqual([]);
      expect(actions(await provision(program))).toEqual(actions(plan));
      expect(calls()).toEqual(expected);
      expect((await preview(program)).steps).toEqual([]);
    }
  });

  it.each([
    [{ changes: true }, 1, ["update a"]],
    [{ changes: true, replaces: ["value"] }, 1, ["replace a"]],
    [{ changes: false, replaces: ["value"] }, 2, []],
    [{ replaces: ["value"] }, 1, []],
    [{ replaces: ["value"] }, 2, ["replace a"]],
    [undefined, 2, ["update a"]],
  ])("with the diff %j and the value going from 1 to %i takes the steps %j", async (answer, value, expected) => {
    const { provision, Thing, records } = createThings({ diff: async () => answer });
    await provision(() => void new Thing("a", { value: 1 }));
    expect(actions(await provision(() => void new Thing("a", { value })))).toEqual(expected);
    expect((await records())[0].inputs).toEqual({ value });
  });

  it("gives providers Pulumi's arguments, as sorted copies", async () => {
    const seen: string[] = [];
    const note = (method: string, result: (...args) => unknown) =>
      async function (...args) {
        seen.push(`${method} ${JSON.stringify(args.slice(0, -1))}`);
        expect(this).toBe(provider);
        return result(...args);
      };
    const { provision, Thing, provider } = createThings({
      check: note("check", (_olds, news) => ({ inputs: { ...news, added: true } })),
      diff: note("diff", (_id, _olds, news) => ({ replaces: news.z === 3 ? ["z"] : [] })),
      create: note("create", (inputs) => ({ id: "x", outs: { out: inputs.z++ } })),
      update: note("update", () => ({ outs: { out: 2 } })),
      delete: note("delete", () => {}),
    });
    for (const z of [1, 2, 3])
      await provision(() => void new Thing("a", { z, id: "no", skipped() {}, gone: undefined }));
    expect(seen).toEqual([
      'check [{},{"z":1}]',
      'create [{"added":true,"z":1}]',
      'check [{"added":true,"z":1},{"z":2}]',
      'diff ["x",{"out":1},{"added":true,"z":2}]',
      'update ["x",{"out":1},{"added":true,"z":2}]',
      'check [{"added":true,"z":2},{"z":3}]',
      'diff ["x",{"out":2},{"added":true,"z":3}]',
      'check [{},{"z":3}]',
      'create [{"added":true,"z":3}]',
      'delete ["x",{"out":2}]',
    ]);
  });

  it("configures each provider once, before its other calls", async () => {
    const configure = vi.fn(async ({ config }) => {
      await new Promise(setImmediate);
      expect([config.require("region"), config.get("dns:zone"), config.get("none"), calls()]).toEqual([
        "north",
        "z",
        undefined,
        [],
      ]);
    });
    const { provision, Thing, calls } = createThings({ configure });
    await provision(() => void [new Thing("a"), new Thing("b")], { config: { region: "north", "dns:zone": "z" } });
    expect(configure).toHaveBeenCalledOnce();
  });

  it("keeps outputs and renews echoes when there is no update method", async () => {
    const { provision, Thing, records, messages } = createThings({ update: undefined });
    await provision(() => void new Thing("a", { value: 1, old: 1 }));
    await provision(() => void new Thing("a", { value: 2, more: 3 }));
    expect((await records())[0].outputs).toEqual({ address: "https://a1", value: 2, more: 3 });
    expect(messages).toEqual([expect.stringContaining('Thing "a": Its provider has no update method')]);
  });

  it("runs no more at once than the limit, and no fewer", async () => {
    let [running, most] = [0, 0];
    const { provision, destroy, Thing } = createThings({ create: work, delete: work });
    async function work() {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 2));
      running--;
      return { id: "x" };
    }
    const program = () => void Array.from({ length: 20 }, (_, index) => new Thing(`r${index}`));
    for (const operation of [provision, destroy]) {
      most = 0;
      await operation(program, { parallelism: 3 });
      expect(most).toBe(3);
    }
  });

  it("takes a chain 10,000 deep through every operation", async () => {
    const { provision, destroy, Thing, calls } = createThings();
    const chain = (fixed: number) => () => {
      let last = new Thing("r0", { fixed }, { deleteBeforeReplace: true });
      for (let index = 1; index < 10_000; index++) last = new Thing(`r${index}-`, { fixed: last.id });
    };
    await provision(chain(1));
    expect(calls().at(-1)).toBe("create r9999-1");
    await provision(chain(2));
    expect(calls().slice(9999, 10_001)).toEqual(["delete r01", "create r02"]);
    await destroy(chain(2));
    expect(calls().at(0)).toBe("delete r9999-2");
  });
});

describe("a preview", () => {
  it("shows changed paths, keeps stables known and skips callbacks on unknowns", async () => {
    const { provision, preview, Thing } = createThings({ diff: async () => ({ stables: ["address"] }) });
    const callback = vi.fn();
    const program = (size: number) => () => {
      const a = new Thing("a", { value: { size, tags: ["x"] } });
      const b = new Thing("b", { value: a.address });
      if (size > 1) new Thing("c", { value: b.address }).address.apply(callback);
      return { dry: runtime.isDryRun() };
    };
    await provision(program(1));
    const plan = await preview(program(2));
    expect(plan.steps.map(({ action, changes }) => [action, changes])).toEqual([
      ["update", [{ path: "value.size", before: 1, after: 2 }]],
      ["create", [{ path: "value", before: undefined, after: "https://b1" }]],
    ]);
    expect(plan.outputChanges).toEqual([{ path: "dry", before: false, after: true }]);
    expect(callback).not.toHaveBeenCalled();
  });

  it("defers check failures on unknown properties only", async () => {
    const check = async (_olds, { value }) => ({
      failures: value === undefined ? [] : [{ property: "value", reason: `is ${isUnknown(value)}` }],
    });
    const { preview, provision, Thing } = createThings({ check });
    const program = () => void new Thing("b", { value: new Thing("a").id });
    expect((await preview(program)).steps[1].changes[0].after).toBe(unknownValue);
    await expect(provision(program)).rejects.toMatchObject({
      code: "check_failed",
      message: expect.stringContaining("value: is false"),
    });
  });
});

describe("delete before replace", () => {
  it("first deletes the dependents that would be replaced, and only those", async () => {
    const { provision, Thing, calls } = createThings();
    const program = (fixed: number) => () => {
      const a = new Thing("a", { fixed }, { deleteBeforeReplace: true });
      const b = new Thing("b", { fixed: a.id });
      const soft = new Thing("soft", { value: b.id });
      new Thing("c", { fixed: b.id }, { dependsOn: soft });
      new Thing("after", {}, { dependsOn: a });
    };
    await provision(program(1));
    calls();
    await provision(program(2));
    expect(calls()).toEqual([
      "delete c1",
      "delete b1",
      "delete a1",
      "create a2",
      "create b2",
      "update soft1",
      "create c2",
    ]);
  });

  it("does not delete again when the create failed", async () => {
    const { provision, Thing, calls, provider } = createThings();
    const program = (fixed: number) => () => void new Thing("a", { fixed }, { deleteBeforeReplace: true });
    await provision(program(1));
    vi.spyOn(provider, "create").mockRejectedValueOnce(new Error("quota"));
    await expect(provision(program(2))).rejects.toThrow('Thing "a": create failed: quota');
    await provision(program(1));
    expect(calls()).toEqual(["create a1", "delete a1", "create a2"]);
  });
});

describe("failure", () => {
  it("starts nothing more and deletes nothing after a step fails", async () => {
    const { provision, Thing, calls, provider, records } = createThings();
    await provision(() => void new Thing("old"));
    vi.spyOn(provider, "create").mockRejectedValueOnce(new Error("no", { cause: new Error("reset") }));
    const failing = provision(() => void [new Thing("a"), new Thing("b")], { parallelism: 1 });
    await expect(failing).rejects.toMatchObject({
      code: "provider_failed",
      message: 'Thing "a": create failed: no (reset)',
    });
    expect([calls(), (await records()).length]).toEqual([["create old1"], 1]);
  });

  it.each<[string, () => unknown]>([
    ["throws", () => Promise.reject(new Error("slip"))],
    ["has a callback that throws", () => void output(1).apply(() => Promise.reject(new Error("slip")))],
    ["logs an error", () => log.error("slip")],
  ])("goes on with what was declared, and deletes nothing, when the program %s", async (_name, slip) => {
    const { provision, Thing, calls } = createThings();
    await provision(() => void new Thing("old"));
    await expect(provision(() => [new Thing("a"), slip()][1])).rejects.toThrow("The program failed: slip");
    expect(calls()).toEqual(["create old1", "create a1"]);
  });

  it("deletes nothing when resources wait for each other", async () => {
    const { provision, Thing, calls } = createThings();
    await provision(() => void new Thing("old"));
    const cyclic = () => {
      const a = new Thing("a", { value: output(0).apply(() => b.id) });
      const b = new Thing("b", { value: a.id });
    };
    await expect(provision(cyclic)).rejects.toMatchObject({
      code: "program_stuck",
      message: expect.stringContaining('"a" and "b"'),
    });
    expect(calls()).toEqual(["create old1"]);
  });

  it.each([
    [() => Promise.reject({ message: "slow", id: "x", properties: { ok: 1 }, reasons: ["not ready"] }), "not ready"],
    [async () => ({ id: "x", outs: { ok: 1, bad: [new Map()] } }), "bad[0] is a Map"],
  ])("records a resource that exists although its create failed, and updates it next", async (create, reason) => {
    const { provision, Thing, calls, records } = createThings({ create });
    await expect(provision(() => void new Thing("a"))).rejects.toThrow(reason);
    expect(await records()).toMatchObject([
      { id: "x", outputs: { ok: 1 }, initErrors: [expect.stringContaining(reason)] },
    ]);
    await provision(() => void new Thing("a"));
    await provision(() => void new Thing("a"));
    expect(calls()).toEqual(["update x"]);
  });

  it.each<[string, Partial<dynamic.ResourceProvider>, CustomResourceOptions, string]>([
    ["returns no id", { create: async () => ({}) }, {}, "provider_bug"],
    ["times out", { create: () => new Promise(() => {}) }, { customTimeouts: { create: "5ms" } }, "timed_out"],
  ])("leaves a create in doubt when it %s, until that is settled", async (_name, overrides, options, code) => {
    const { provision, destroy, Thing, state, provider, calls } = createThings(overrides);
    const program = () => void [new Thing("a", { value: 1 }, options), new Thing("b", {}, options)];
    await expect(provision(program)).rejects.toMatchObject({ code });
    for (const operation of [provision, destroy]) {
      await expect(operation(program)).rejects.toMatchObject({
        code: "create_in_doubt",
        message: expect.stringContaining('{"value":1}'),
      });
    }
    await Ledger.change(state, (ledger) => [adoptCreate(ledger, "a", "found"), retryCreates(ledger, "b")]);
    provider.create = async () => ({ id: "new" });
    provider.read = async (id, props) => ({ id, props: { ...props, address: "read" } });
    const { steps, outputs } = await provision(() => ({
      b: new Thing("b").id,
      address: new Thing("a", { value: 1 }).address,
    }));
    expect([steps.length, calls(), outputs.address.value]).toEqual([1, [], "read"]);
  });

  it("records a call that finishes after a cancel, and starts no other", async () => {
    const controller = new AbortController();
    const { provision, Thing, records } = createThings({
      async create(_inputs, { signal }) {
        controller.abort();
        return { id: `aborted: ${signal.aborted}` };
      },
    });
    const run = provision(() => void [new Thing("a"), new Thing("b")], { signal: controller.signal });
    await expect(run).rejects.toMatchObject({ code: "cancelled" });
    expect((await records()).map(({ id }) => id)).toEqual(["aborted: true"]);
  });

  it("calls no provider once the journal cannot be written", async () => {
    const { provision, Thing, calls, store, records } = createThings();
    const writer = await store.lock("");
    vi.spyOn(store, "lock").mockResolvedValue({
      ...writer,
      appendToJournal: () => Promise.reject(new Error("disk full")),
    });
    await expect(provision(() => void new Thing("a"))).rejects.toThrow("disk full");
    expect([calls(), await records()]).toEqual([[], []]);
  });

  it.each<[unknown, string]>([
    [1n, "value is a bigint"],
    [{ list: [Number.NaN] }, "value.list[0] is NaN"],
    [Buffer.from("x"), "value is a Buffer"],
    [((loop) => Object.assign(loop, { a: loop, b: loop }))({}), "value contains itself"],
  ])("names an input that is not JSON", async (value, problem) => {
    const { provision, Thing } = createThings();
    await expect(provision(() => void new Thing("a", { value }))).rejects.toThrow(`Thing "a": the input ${problem}`);
  });
});

describe("a refresh", () => {
  it("records drift, drops what is gone, and recomputes the exports", async () => {
    const read = async (id, props) =>
      id === "b1" ? { props } : { id, props: { ...props, value: id === "a1" ? 2 : 1 } };
    const { provision, refresh, Thing, calls, records } = createThings({ read });
    const program = () => ({ values: ["a", "c"].map((name) => new Thing(name, { value: 1 }).value) });
    await provision(() => [new Thing("b"), program()][1]);
    const result = await refresh(program);
    expect(actions(result)).toEqual(["drift a", "gone b"]);
    expect(result.steps[0].changes).toEqual([{ path: "value", before: 1, after: 2 }]);
    expect([result.outputs.values.value, (await records()).length, calls().length]).toEqual([[2, 1], 2, 3]);
  });
});

describe("finding the provider of a resource that left the program", () => {
  const deleted: string[] = [];
  class HostProvider {
    host: string;
    constructor(host: string) {
      this.host = host;
    }
    async create() {
      return { id: "x" };
    }
    async delete() {
      deleted.push(this.host);
    }
  }

  it("rebuilds it from the class and the stored inputs", async () => {
    const { provision } = createThings();
    class Remote extends dynamic.Resource {
      constructor(name: string, { host, site }) {
        super(new HostProvider(host), name, { host, siteId: site.id });
      }
    }
    await provision(() => void ["one", "two"].map((host) => new Remote(host, { host, site: { id: 1 } })));
    await provision(() => void new Remote("one", { host: "one", site: { id: 1 } }));
    expect(deleted.splice(0)).toEqual(["two"]);
  });

  it("stops if rebuilding would give another provider, until one is registered", async () => {
    const { provision, preview, records } = createThings();
    class Remote extends dynamic.Resource {
      constructor(name: string, { host = "default" }) {
        super(new HostProvider(host), name, {});
      }
    }
    await provision(() => void new Remote("a", { host: "special" }));
    for (const operation of [preview, provision])
      await expect(operation()).rejects.toMatchObject({ code: "provider_not_found" });
    expect([deleted, (await records()).length]).toEqual([[], 1]);
    await provision(() => dynamic.registerProvider("Remote", new HostProvider("registered")));
    expect(deleted.splice(0)).toEqual(["registered"]);
  });

  it("deletes a replaced resource with the provider of its old class", async () => {
    const { provision, Thing, calls } = createThings();
    class Other extends dynamic.Resource {
      constructor(name: string) {
        super(new HostProvider("other"), name, { value: 2 }, { replaceOnChanges: ["*"] });
      }
    }
    await provision(() => void new Thing("a"));
    await provision(() => void new Other("a"));
    expect([calls(), deleted]).toEqual([["create a1", "delete a1"], []]);
  });

  it("needs no code if the provider had no delete", async () => {
    const { provision, Thing, classes, records } = createThings({ delete: undefined });
    await provision(() => void new Thing("a"));
    classes.clear();
    expect([actions(await provision()), await records()]).toEqual([["delete a"], []]);
  });

  it("destroys even if the program no longer runs", async () => {
    const { provision, destroy, Thing, calls, messages } = createThings();
    await provision(() => void new Thing("b", { value: new Thing("a").id }));
    await destroy(() => Promise.reject(new Error("no config")));
    expect([calls().slice(2), messages]).toEqual([["delete b1", "delete a1"], [expect.stringContaining("no config")]]);
  });
});

it("deletes what a callback no longer declares, beside a class whose constructor calls apply", async () => {
  const { provision, Thing, calls } = createThings();
  class Link extends Thing {
    constructor(name, { site }) {
      super(name, { value: site.address.apply((address) => `${address}/`) });
    }
  }
  const program = (withExtra) => () => {
    const site = new Thing("site");
    new Link("link", { site });
    if (withExtra) site.id.apply(() => new Thing("extra"));
  };
  await provision(program(true));
  await provision(program(false));
  expect(calls().sort()).toEqual(["create extra1", "create link1", "create site1", "delete extra1"]);
});
