import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectRefusal, purvey, runIn, runWithLittleMemory } from "./confine.ts";
import { createProjectWith, leftovers, valuesOf } from "./project.ts";
import { createWorld } from "./world.ts";

const items = [{ name: "a", text: "x", zone: 0 }];

describe.skipIf(process.platform === "win32")("a closed stdout", () => {
  test("does not stop a provision or a down", async () => {
    const world = createWorld();
    const { sandbox } = world;
    world.declare(items);
    const { child, finished } = sandbox.start(["provision"]);
    child.stdout.destroy();
    expect(await finished).toMatchObject({ exitCode: 0, stderr: "" });
    await world.expectToBe(items);
    expect(valuesOf(sandbox).ITEM_COUNT).toBe("1");

    expect((await runIn(sandbox, 'exec "$@" <&- >&- 2>&-', [...purvey, "down", "--force"])).exitCode).toBe(0);
    await world.expectToBe([]);
    expect([valuesOf(sandbox), leftovers(sandbox)]).toEqual([{ MINE: "kept" }, []]);
  });

  test.skipIf(!existsSync("/dev/full"))("is not mistaken for a full disk, on which an export fails", async () => {
    const { sandbox, declare } = createWorld();
    declare(Array.from({ length: 30 }, (_, index) => ({ ...items[0], name: `n${index}` })));
    await sandbox.purvey("provision");
    const exporting = ["dynamic", "state", "export"];
    const { child, finished } = sandbox.start(exporting);
    child.stdout.destroy();
    expect(await finished).toMatchObject({ exitCode: 0, stderr: "" });

    expectRefusal(await runIn(sandbox, 'exec "$@" > /dev/full', [...purvey, ...exporting]), "no room for the output");
    // A disk that fills up takes the start of a write, and reports no error for it.
    await sandbox.purvey("env", "set", "LONG", "x".repeat(5000));
    for (const args of [exporting, ["env", "get-values"]]) {
      const result = await runIn(sandbox, 'ulimit -f 2; exec "$@" > backup', [...purvey, ...args]);
      expectRefusal(result, "no room for the output");
    }
  });
});

describe.skipIf(process.platform === "win32")("in little memory", () => {
  test("a flood of progress and of printing ends with its last message and its outputs", async () => {
    const sandbox = await createProjectWith(`async deploy({ progress }) {
      for (let count = 1; count <= 500_000; count++) progress("message " + count + " " + "x".repeat(500));
      const endlessLine = Buffer.alloc(2 ** 20, "x");
      for (let count = 0; count < 450; count++) await new Promise((done) => process.stdout.write(endlessLine, done));
      return { outputs: { DONE: true } };
    }`);
    const result = await runWithLittleMemory(sandbox, [...purvey, "provision"]);
    expect([result.exitCode, result.stderr.slice(0, 2000)]).toEqual([0, ""]);
    expect(result.stdout.match(/messages skipped|message 500000 /g).slice(-2)).toEqual([
      "messages skipped",
      "message 500000 ",
    ]);
    expect(valuesOf(sandbox)).toEqual({ MINE: "kept", DONE: "true" });
  });
});

describe("more than fits in a message", () => {
  test("as an output fails the provision, names it, and leaves what a down needs", async () => {
    const sandbox = await createProjectWith(`
      async deploy({ store }) {
        await store.set("made", "the id");
        return { outputs: { SMALL: 1, HUGE: "x".repeat(5e6) } };
      },
      destroy: ({ store }) => note("deleted " + store.get("made")),`);
    expectRefusal(await sandbox.run(["provision"]), /"HUGE".*4 MiB/s);
    await sandbox.purvey("down", "--force");
    expect([sandbox.read("notes.txt"), valuesOf(sandbox)]).toEqual(["deleted the id\n", { MINE: "kept" }]);
  });

  test("as progress, a warning or an error is cut short", async () => {
    const sandbox = await createProjectWith(`deploy({ progress, warn }) {
      const padding = "x".repeat(5e6);
      progress("Working " + padding);
      warn("Careful " + padding);
      throw new Error("Out of quota " + padding);
    }`);
    const { exitCode, output } = await sandbox.run(["provision"]);
    expect([exitCode, output.length < 1e6]).toEqual([1, true]);
    for (const start of ["Working", "Careful", "Out of quota"]) {
      expect(output.replace(/x{9,}/g, "xxx")).toContain(`${start} xxx…`);
    }
  });
});
