import { createSandbox, installExtension } from "@purvey/test-support";
import { expect, test } from "vitest";
import { sdkExtension } from "../host/extensions.ts";

async function provisionWith(body) {
  const sandbox = createSandbox({ "azure.yaml": "name: x\ninfra:\n  provider: p\n" });
  const source = sdkExtension(`.withProvisioningProvider("p", () => ({
    deploy({ progress, warn }) {
      const password = secret("open-sesame");
      ${body}
    },
  }))`);
  await installExtension(sandbox, { id: "acme.p", providers: ["p"], source });
  return sandbox.run(["provision", "-e", "dev"]);
}

test("a secret is masked from the moment it is marked, even if it never becomes an output", async () => {
  const { output } = await provisionWith(`
    progress("Trying open-sesame");
    warn("Weak: open-sesame");
    throw new Error("Refused open-sesame");`);
  expect(output.match(/\S+ (\*\*\*|open-sesame)/g).sort()).toEqual(["Refused ***", "Trying ***", "Weak: ***"]);
});

test("an ordinary output that repeats a secret draws a warning", async () => {
  const { stderr } = await provisionWith('return { outputs: { PW: password, URL: "db://open-sesame@h", HOST: "h" } };');
  expect(stderr.match(/The output "\w+" contains the secret "\w+"/g)).toEqual([
    'The output "URL" contains the secret "PW"',
  ]);
});
