import * as fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { temporaryDirectory } from "@purvey/test-support";
import { afterEach, expect, test, vi } from "vitest";
import { acquireLock, withLock } from "./index.ts";
import { ownedName } from "./owner.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, openSync: vi.fn(real.openSync) };
});
afterEach(() => vi.resetAllMocks());

const lockWith = (...claims) => {
  const path = join(temporaryDirectory(), "lock");
  fs.mkdirSync(path);
  for (const claim of claims) fs.writeFileSync(join(path, claim), "");
  return path;
};
const deadClaim = () => ownedName().replace(/^\d+/, "2147483646");
const failWith = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

test("callers in one process take turns, and leave nothing behind", async () => {
  const path = lockWith();
  let count = 0;
  const increment = async () => {
    const seen = count;
    await setImmediate();
    count = seen + 1;
  };
  await Promise.all(Array.from({ length: 30 }, () => withLock(path, increment)));
  expect(count).toBe(30);
  expect(fs.existsSync(path)).toBe(false);
});

test("names a live holder, whom an earlier holder's second release does not disturb", async () => {
  const path = lockWith();
  const earlier = await acquireLock(path);
  earlier.release();
  await acquireLock(path);
  earlier.release();
  await expect(acquireLock(path, { waitMs: 0 })).rejects.toMatchObject({
    code: "locked",
    message: expect.stringContaining(`process ${process.pid} on `),
  });
});

test("is released when the work fails", async () => {
  const path = lockWith();
  await expect(withLock(path, () => Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  expect(fs.existsSync(path)).toBe(false);
});

test("a signal ends the wait", async () => {
  const controller = new AbortController();
  const waiting = acquireLock(lockWith(ownedName()), { signal: controller.signal });
  controller.abort(new Error("stopped"));
  await expect(waiting).rejects.toThrow("stopped");
});

test.each([
  ["was killed before it made its claim", () => []],
  ["is dead, as is a second claimant", () => [deadClaim(), deadClaim()]],
])("takes over when the holder %s", async (_name, claims) => {
  const path = lockWith(...claims());
  (await acquireLock(path, { waitMs: 0 })).release();
  expect(fs.existsSync(path)).toBe(false);
});

test.runIf(process.platform === "linux")("takes over when the holder's id has gone to another process", async () => {
  const path = lockWith(ownedName().replace(/-\d+/, "-1"));
  (await acquireLock(path, { waitMs: 0 })).release();
  expect(fs.existsSync(path)).toBe(false);
});

test("never takes over from another machine, and says what to delete", async () => {
  const path = lockWith(deadClaim().replace(/@.*/, "@laptop"));
  await expect(acquireLock(path, { waitMs: 0 })).rejects.toMatchObject({
    message: expect.stringContaining("on laptop, another machine"),
    suggestion: expect.stringContaining(path),
  });
});

test("of two claimants that both found the lock free, the later withdraws", async () => {
  const path = lockWith();
  const rival = ownedName();
  vi.mocked(fs.openSync).mockImplementationOnce((...args) => {
    fs.writeFileSync(join(path, rival), "");
    return fs.openSync(...args);
  });
  await expect(acquireLock(path, { waitMs: 0 })).rejects.toMatchObject({ code: "locked" });
  expect(fs.readdirSync(path)).toEqual([rival]);
});

test.each([
  ["ENOENT", "linux"],
  ["EPERM", "win32"],
])("tries again after %s on %s, from a folder that is being deleted", async (code, platform) => {
  const path = lockWith();
  vi.mocked(fs.openSync).mockImplementationOnce(failWith(code));
  await acquireLock(path, { platform });
  expect(fs.readdirSync(path)).toHaveLength(1);
});

test("a refusal on other systems is final, and leaves nothing behind", async () => {
  const path = lockWith();
  vi.mocked(fs.openSync).mockImplementationOnce(failWith("EPERM"));
  await expect(acquireLock(path, { platform: "linux" })).rejects.toMatchObject({ code: "permission_denied" });
  expect(fs.existsSync(path)).toBe(false);
});
