import { createSandbox } from "@purvey/test-support";
import { expect, test } from "vitest";
import { authorFolder, projectUsing } from "../extensions/author-folder.ts";

const main = `import { ExtensionHost } from "@purvey/extension-host";
await new ExtensionHost()
  .withProvisioningProvider("dns", () => ({ deploy: async () => (await import("./zone née.ts")).deploy() }))
  .run();`;
const zone = `export async function deploy(): Promise<object> {
  await import("node:os");
  if (process.env.FAULT === "meant") throw new Error("No quota.");
  if (process.env.FAULT === "late") await new Promise(() => setTimeout(() => JSON.parse("{")));
  return undefined.www;
}`;

test("a mistake in an installed extension names the author's line, and an error that was meant does not", async () => {
  const source = { "dns/src/main.ts": main, "dns/src/zone née.ts": zone };
  const sandbox = createSandbox({ ...projectUsing("dns"), ...authorFolder(), ...source });
  await sandbox.purvey("extension", "install", "dns");
  const fail = async (FAULT, ...flags) =>
    (await sandbox.run(["provision", "-e", "dev", ...flags], { variables: { FAULT } })).stderr;

  const mistake = await fail("", "--debug");
  expect(mistake).toContain("Suggestion: The extension threw this TypeError at src/zone née.ts:5:20.");
  expect(mistake).toMatch(/\[acme.dns\] +at .*deploy.* \(src\/zone née.ts:5:20\)/);
  expect(await fail("late")).toContain("(src/zone née.ts:4:83)");
  expect(await fail("meant")).toMatch(/ERROR: No quota.\n$/);
});

test("a program that throws as it starts names the author's line", async () => {
  const sandbox = createSandbox({ ...authorFolder(), "dns/src/main.ts": '\n\nthrow new Error("Not yet.");' });
  expect((await sandbox.run(["extension", "pack", "dns"])).stderr).toMatch(/Not yet.\n +at src\/main.ts:3:7\n/);
});
