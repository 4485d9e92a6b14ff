import { describe, expect, it, vi } from "vitest";
import { ComponentResource, createUrn, dynamic, mergeOptions, output, rootStackResource } from "../index.ts";
import { actions, createThings } from "./fixtures/harness.ts";

describe("resource options", () => {
  it("protect refuses deletes and replacements, is inherited, and can be lifted", async () => {
    const { provision, destroy, Thing, calls } = createThings();
    const program = (protect: boolean, props: object) => () =>
      void new Thing("a", props, { parent: new ComponentResource("test:Group", "g", {}, { protect }) });
    await provision(program(true, { fixed: 1 }));
    await provision(program(true, { fixed: 1, value: 2 }));
    for (const refused of [() => provision(), () => destroy(), () => provision(program(true, { fixed: 2 }))]) {
      await expect(refused()).rejects.toMatchObject({
        code: "protected",
        message: expect.stringContaining('Thing "a"'),
      });
    }
    await provision(program(false, { fixed: 2 }));
    expect(calls()).toEqual(["create a1", "update a1", "create a2", "delete a1"]);
  });

  it("protect on a dependent refuses a delete before replace", async () => {
    const { provision, Thing, calls } = createThings();
    const program = (fixed: number) => () =>
      void new Thing("b", { fixed: new Thing("a", { fixed }, { deleteBeforeReplace: true }).id }, { protect: true });
    await provision(program(1));
    await expect(provision(program(2))).rejects.toThrow('Thing "b" is protected');
    expect(calls()).toEqual(["create a1", "create b1"]);
  });

  it("retainOnDelete counts even if it was added in an unchanged run", async () => {
    const { provision, Thing, calls } = createThings();
    await provision(() => void new Thing("a"));
    await provision(() => void new Thing("a", {}, { retainOnDelete: true }));
    await provision(() => void new Thing("a", { fixed: 2 }, { retainOnDelete: true }));
    expect(actions(await provision())).toEqual(["forget a"]);
    expect(calls()).toEqual(["create a1", "create a2"]);
  });

  it.each([false, true])(
    "deletedWith follows the other resource (deleteBeforeReplace: %s)",
    async (deleteBeforeReplace) => {
      const { provision, destroy, Thing, calls, provider, records } = createThings();
      const program = (fixed: number) => () =>
        void new Thing("b", {}, { deletedWith: new Thing("a", { fixed }, { deleteBeforeReplace }) });
      await provision(program(1));
      calls();
      await provision(program(2));
      expect(calls().sort()).toEqual(["create a2", "create b2", "delete a1"]);
      vi.spyOn(provider, "delete").mockRejectedValueOnce(new Error("busy"));
      await expect(destroy(program(2))).rejects.toThrow("busy");
      expect(await records()).toHaveLength(2);
      await destroy(program(2));
      expect([calls(), await records()]).toEqual([["delete a2"], []]);
    },
  );

  it("ignoreChanges keeps old inputs in an update but not in a replacement", async () => {
    const { provision, Thing, records } = createThings();
    const inputsAfter = async (props: object) => {
      await provision(() => void new Thing("a", props, { ignoreChanges: ["tags.owner"] }));
      return (await records())[0].inputs;
    };
    await inputsAfter({ tags: { owner: 1 } });
    expect(await inputsAfter({ tags: { owner: 2, more: 2 } })).toEqual({ tags: { owner: 1, more: 2 } });
    expect(await inputsAfter({ tags: { owner: 3 }, fixed: 1 })).toEqual({ tags: { owner: 3 }, fixed: 1 });
  });

  it("replaceOnChanges works even when diff only says that something changed", async () => {
    const { provision, Thing } = createThings({ diff: async () => ({ changes: true }) });
    const steps = async (value: object) =>
      actions(await provision(() => void new Thing("a", { value }, { replaceOnChanges: ["value.key"] })));
    await steps({ key: 1 });
    expect([await steps({ key: 1, other: 1 }), await steps({ key: 2 })]).toEqual([["update a"], ["replace a"]]);
  });

  it("deleteBeforeReplace: false overrides the diff", async () => {
    const { provision, Thing, calls } = createThings({
      diff: async () => ({ replaces: ["fixed"], deleteBeforeReplace: true }),
    });
    await provision(() => void new Thing("a", { fixed: 1 }));
    await provision(() => void new Thing("a", { fixed: 2 }));
    await provision(() => void new Thing("a", { fixed: 3 }, { deleteBeforeReplace: false }));
    expect(calls()).toEqual(["create a1", "delete a1", "create a2", "create a3", "delete a2"]);
  });

  it("dependsOn takes promises, and a component stands for its descendants", async () => {
    const { provision, destroy, Thing, calls } = createThings();
    const program = () => {
      const group = new ComponentResource("test:Group", "g");
      const inner = new ComponentResource("test:Inner", "i", {}, { parent: group });
      new Thing("b", { value: new Thing("a").id }, { parent: inner, dependsOn: group });
      new Thing("c", {}, { dependsOn: Promise.resolve([output(group)]) });
    };
    await provision(program);
    await destroy(program);
    expect(calls()).toEqual(["create a1", "create b1", "create c1", "delete c1", "delete b1", "delete a1"]);
  });

  it("import reads, then updates, and never replaces", async () => {
    const read = async (id: string) =>
      id === "there" ? { id, props: { fixed: 1, value: 1 }, inputs: { fixed: 1, value: 1 } } : {};
    const { provision, Thing, calls, records } = createThings({ read });
    const run = (id: string, props: object) => provision(() => void new Thing("a", props, { import: id }));
    await expect(run("nowhere", {})).rejects.toMatchObject({ code: "resource_not_found" });
    await expect(run("there", { fixed: 2 })).rejects.toMatchObject({ code: "import_mismatch" });
    expect(await records()).toEqual([]);
    expect(actions(await run("there", { fixed: 1, value: 2 }))).toEqual(["import a", "update a"]);
    expect(actions(await run("there", { fixed: 1, value: 2 }))).toEqual([]);
    await provision();
    expect(calls()).toEqual(["update there", "delete there"]);
  });

  it("id reads a resource and never deletes it", async () => {
    const { provision, Thing, calls } = createThings({ read: async (id) => ({ id, props: { address: `at ${id}` } }) });
    const run = (id?: string) => provision(() => ({ address: new Thing("a", {}, { id }).address }));
    await run();
    expect((await run("a1")).outputs.address.value).toBe("at a1");
    await run();
    await run("other");
    await provision();
    expect(calls()).toEqual(["create a1", "create a2", "delete a2"]);
  });

  it.each<[object, string]>([
    [{ transforms: [() => {}] }, 'the option "transforms" is not supported'],
    [{ protect: "yes" }, 'the option "protect" must be true or false'],
    [{ parent: "a" }, 'the option "parent" must be a resource'],
    [{ dependsOn: ["a"] }, '"dependsOn" must hold resources'],
    [{ ignoreChanges: ["a..b"] }, '"a..b" is not a property path'],
    [{ customTimeouts: { create: "soon" } }, '"customTimeouts" must be durations'],
    [{ aliases: ["old"] }, "has an alias that is not valid"],
  ])("refuses %j", async (options, message) => {
    const { provision, Thing, calls } = createThings();
    await expect(provision(() => void new Thing("a", {}, options))).rejects.toThrow(message);
    expect(calls()).toEqual([]);
  });

  it("mergeOptions joins lists and lets the second value win", () => {
    const first = { protect: true, ignoreChanges: ["a"] };
    expect(mergeOptions(first, { protect: false, ignoreChanges: ["b"] })).toEqual({
      protect: false,
      ignoreChanges: ["a", "b"],
    });
    expect(first.ignoreChanges).toEqual(["a"]);
  });
});

describe("identity", () => {
  it("uses Pulumi's URNs and refuses a duplicate", async () => {
    const { provision, Thing } = createThings();
    const child = (group: string) => new Thing("a", {}, { parent: new ComponentResource("my:Group", group) });
    const { outputs } = await provision(() => ({ urn: child("g").urn }));
    expect(outputs.urn.value).toBe("urn:pulumi:dev::app::my:Group$pulumi-nodejs:dynamic:Resource::a");
    await expect(provision(() => void [child("g"), child("h")])).rejects.toMatchObject({ code: "duplicate_resource" });
  });

  it.each<[string, (Thing) => unknown]>([
    ["a name", (Thing) => new Thing("b", {}, { aliases: [{ name: "none" }, { name: "a" }] })],
    ["a promise", (Thing) => new Thing("b", {}, { aliases: [Promise.resolve({ name: "a" })] })],
    [
      "a URN",
      (Thing) =>
        new Thing("b", {}, { aliases: [createUrn("a", "pulumi-nodejs:dynamic:Resource", undefined, "x", "y")] }),
    ],
    ["no parent", (Thing) => new Thing("a", {}, { parent: new Thing("p"), aliases: [{ parent: rootStackResource }] })],
  ])("follows an alias by %s", async (_name, declare) => {
    const { provision, Thing, calls } = createThings();
    await provision(() => void [new Thing("a"), new Thing("p")]);
    calls();
    await provision(() => void declare(Thing));
    expect(calls().filter((call) => call !== "delete p1")).toEqual([]);
  });

  it("renames children with their parent", async () => {
    const { provision, Thing, calls } = createThings();
    const site =
      (type: string, name: string, aliases = []) =>
      () => {
        const parent = new ComponentResource(type, name, {}, { aliases });
        new Thing("page", {}, { parent: new Thing(`${name}-files`, {}, { parent }) });
      };
    await provision(site("my:Old", "blog"));
    expect(actions(await provision(site("my:New", "news", [{ name: "blog", type: "my:Old" }])))).toEqual([]);
    expect(calls()).toHaveLength(2);
  });

  it("refuses two claims on one record", async () => {
    const { provision, Thing } = createThings();
    await provision(() => void new Thing("a"));
    const both = () => void [new Thing("b", {}, { aliases: [{ name: "a" }] }), new Thing("a")];
    await expect(provision(both)).rejects.toMatchObject({ code: "alias_conflict" });
  });

  it("keeps a resource when its class is first given a type", async () => {
    const { provision, Thing: Untyped, provider, calls } = createThings();
    class Thing extends dynamic.Resource {
      constructor(name: string) {
        super(provider, name, {}, undefined, "things", "Thing");
      }
    }
    await provision(() => void new Untyped("child", {}, { parent: new Untyped("a") }));
    await provision(() => void new Untyped("child", {}, { parent: new Thing("a") }));
    expect(calls()).toEqual(["create a1", "create child1"]);
  });

  it("keeps resources, and the URNs that they were given, when the project is renamed", async () => {
    const { provision, Thing } = createThings();
    const program = () => void new Thing("a", { fixed: new ComponentResource("my:Group", "g") });
    await provision(program);
    expect(actions(await provision(program, { project: "renamed", stack: "other" }))).toEqual([]);
  });
});
