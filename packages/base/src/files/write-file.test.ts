import * as fs from "node:fs";
import { join } from "node:path";
import { temporaryDirectory } from "@purvey/test-support";
import { afterEach, describe, expect, test, vi } from "vitest";
import { renamePath, writeFileAtomic } from "./index.ts";
import { ownedName } from "./owner.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), fsyncSync: vi.fn(real.fsyncSync) };
});
vi.mock("./pause.ts", () => ({ pause: async () => {} }));
afterEach(() => vi.resetAllMocks());

const failWith = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

function existingFile() {
  const directory = temporaryDirectory({ file: "old" });
  const contents = () =>
    Object.fromEntries(fs.readdirSync(directory).map((name) => [name, fs.readFileSync(join(directory, name), "utf8")]));
  return { directory, path: join(directory, "file"), contents };
}

test("creates missing folders", async () => {
  const path = join(temporaryDirectory(), "a", "b", "file");
  await writeFileAtomic(path, "new");
  expect(fs.readFileSync(path, "utf8")).toBe("new");
});

test.skipIf(process.platform === "win32")("keeps the mode unless given one, and writes through a link", async () => {
  const { directory, path, contents } = existingFile();
  fs.chmodSync(path, 0o660);
  fs.symlinkSync("file", join(directory, "link"));
  await writeFileAtomic(join(directory, "link"), "new");
  expect(contents()).toEqual({ file: "new", link: "new" });
  expect(fs.statSync(path).mode & 0o777).toBe(0o660);
  await writeFileAtomic(path, "newer", { mode: 0o600 });
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
});

test.each([
  ["ENOSPC", "disk_full"],
  ["EROFS", "read_only"],
  ["EACCES", "permission_denied"],
  ["EIO", "file_error"],
])("%s leaves the old content and nothing else", async (systemCode, code) => {
  const { path, contents } = existingFile();
  vi.mocked(fs.fsyncSync).mockImplementationOnce(failWith(systemCode));
  await expect(writeFileAtomic(path, "new")).rejects.toMatchObject({
    code,
    message: expect.stringContaining(`Could not write ${path}: `),
    suggestion: expect.any(String),
  });
  expect(contents()).toEqual({ file: "old" });
});

test("removes the temporary files of dead writers only", async () => {
  const { directory, path, contents } = existingFile();
  const live = `.purvey-tmp-${ownedName()}`;
  const dead = live.replace(String(process.pid), "2147483646");
  for (const name of [live, dead]) fs.writeFileSync(join(directory, name), "part");
  await writeFileAtomic(path, "new");
  expect(contents()).toEqual({ file: "new", [live]: "part" });
});

describe("when another program has the file open", () => {
  test("Windows tries again", async () => {
    const { path, contents } = existingFile();
    for (const code of ["EPERM", "EBUSY", "EACCES"]) vi.mocked(fs.renameSync).mockImplementationOnce(failWith(code));
    await writeFileAtomic(path, "new", { platform: "win32" });
    expect(contents()).toEqual({ file: "new" });
  });

  test("Windows gives up in the end", async () => {
    const { path, contents } = existingFile();
    vi.mocked(fs.renameSync).mockImplementation(failWith("EBUSY"));
    await expect(writeFileAtomic(path, "new", { platform: "win32" })).rejects.toMatchObject({ code: "file_busy" });
    expect(contents()).toEqual({ file: "old" });
  });

  test("other systems take a refusal as final", async () => {
    const { path } = existingFile();
    vi.mocked(fs.renameSync).mockImplementationOnce(failWith("EPERM"));
    const moving = renamePath(path, `${path}2`, { platform: "linux" });
    await expect(moving).rejects.toMatchObject({ code: "permission_denied" });
  });
});
