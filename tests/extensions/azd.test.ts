import { createSandbox, requireAzd } from "@purvey/test-support";
import { expect, test } from "vitest";
import { authorFolder, projectUsing } from "./author-folder.ts";

async function bothTools(context) {
  const sandbox = createSandbox({ ...projectUsing("dns"), ...authorFolder() });
  return { sandbox, azd: await requireAzd(context, sandbox) };
}

test("azd installs our bundle, runs it, and follows the edits to a link", async (context) => {
  const { sandbox, azd } = await bothTools(context);
  await sandbox.purvey("extension", "pack", "dns", "--output", "dns.zip");
  await azd("extension", "install", "dns.zip");
  await azd("provision");
  expect(sandbox.read(".azure/dev/.env")).toContain('RECORD="first"');
  await sandbox.purvey("extension", "link", "dns");
  sandbox.write(authorFolder({ record: "second" }));
  await azd("provision");
  expect(sandbox.read(".azure/dev/.env")).toContain('RECORD="second"');
});

test("azd installs from our registry, and both tools then print the same JSON", async (context) => {
  const { sandbox, azd } = await bothTools(context);
  await sandbox.purvey("extension", "publish", "dns");
  sandbox.write(authorFolder({ version: "1.1.0" }));
  await sandbox.purvey("extension", "publish", "dns");
  await sandbox.purvey("extension", "source", "add", "-n", "local", "-l", "registry.json");
  await azd("extension", "install", "acme.dns", "--version", "1.0.0");
  const agree = async (...args) => {
    const command = ["extension", ...args, "-o", "json"];
    expect(JSON.parse((await sandbox.purvey(...command)).stdout)).toEqual(JSON.parse((await azd(...command)).stdout));
  };
  await agree("list", "--installed");
  await agree("show", "acme.dns");
  await agree("source", "list");
  await sandbox.purvey("extension", "update", "acme.dns");
  await agree("update", "--all");
  await azd("extension", "uninstall", "acme.dns");
  expect((await sandbox.purvey("extension", "list", "--installed", "-o", "json")).stdout).toBe("[]\n");
});
