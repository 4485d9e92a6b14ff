import { describe, expect, it, vi } from "vitest";
import { createProject } from "./fixtures/project.ts";

const chain = (text: string) => `
  const a = new Item("a", { text: "1" });
  const b = new Item("b", { text: "${text}" }, { dependsOn: a });
  new Item("c", { text: "3" }, { dependsOn: b });`;

const waiting = `
  provider.create = (_inputs, { signal }) =>
    new Promise((resolve) => {
      console.log("waiting");
      signal.addEventListener("abort", () => resolve({ id: "finished" }));
    });
  new Item("a", { text: "1" });`;

describe.skipIf(process.platform === "win32")("a run that is cut short", () => {
  it.each([
    ["after", ["adopt", "b", "b"]],
    ["before", ["retry", "b"]],
  ])("by kill -9 %s a create took effect stops the next run until that is settled", async (moment, settle) => {
    const { purvey, run, world, stateFiles } = createProject(chain("2"));
    expect((await run(["provision"], { variables: { DIE: `create b ${moment}` } })).exitCode).toBe(1);
    expect(stateFiles()).toContain("dynamic.live.json");
    const { stderr } = await run(["provision"]);
    expect(stderr).toContain('Item "b" with the inputs {"name":"b","text":"2"}');
    await purvey("dynamic", "state", ...settle);
    // Creating an item that exists would fail.
    await purvey("provision");
    expect(world()).toEqual({ a: "1", b: "2", c: "3" });
  });

  it("by kill -9 in an update or a delete is made good by the next", async () => {
    const { purvey, run, world, setProgram, stateFiles } = createProject(chain("2"));
    await purvey("provision");
    setProgram(chain("changed"));
    await run(["provision"], { variables: { DIE: "update b after" } });
    expect(world().b).toBe("changed");
    setProgram(chain("2"));
    await purvey("provision");
    expect(world().b).toBe("2");

    await run(["down", "--force"], { variables: { DIE: "delete b after" } });
    expect(world()).toEqual({ a: "1" });
    await purvey("provision");
    expect(world()).toEqual({ a: "1", b: "2", c: "3" });
    await purvey("down", "--force");
    expect([world(), stateFiles()]).toEqual([{}, []]);
  });

  it("keeps a second run out, and on Ctrl-C records the call that was under way", async () => {
    const { start, run, purvey } = createProject(waiting);
    const first = start(["provision"]);
    await vi.waitUntil(() => first.output().includes("waiting"), { timeout: 100_000 });
    expect((await run(["provision"])).stderr).toMatch(/held by process \d+/);
    first.child.kill("SIGINT");
    expect((await first.finished).exitCode).not.toBe(0);
    const listed = JSON.parse((await purvey("dynamic", "state", "list", "-o", "json")).stdout);
    expect(listed).toMatchObject([{ id: "finished", status: [] }]);
  });

  it("by kill -9 of the host still records that call, and frees the lock", async () => {
    const { start, read, stateFiles } = createProject(waiting);
    const host = start(["provision"]);
    await vi.waitUntil(() => host.output().includes("waiting"), { timeout: 100_000 });
    host.child.kill("SIGKILL");
    await vi.waitUntil(() => !stateFiles().includes("dynamic.lock"), { timeout: 100_000 });
    expect(read(".azure/dev/dynamic.snapshot.jsonl")).toContain('"id":"finished"');
  });
});
