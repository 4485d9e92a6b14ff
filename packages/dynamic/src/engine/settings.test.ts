import { expect, it } from "vitest";
import { Config } from "../index.ts";
import { createEngine } from "./fixtures/harness.ts";

const program = () => ({ name: `${new Config().get("name") ?? "site"}-dev` });

it("does not take the program's own export for a setting, in any later run", async () => {
  const { provision, refresh, messages } = createEngine();
  await provision(program);
  for (const run of [provision, refresh, provision]) {
    expect((await run(program, { variables: { name: "site-dev" } })).outputs.name?.value).toBe("site-dev");
  }
  expect(messages).toEqual([]);
});

it("takes a value that the user has set since, and warns that the export overwrites it", async () => {
  const { provision, messages } = createEngine();
  await provision(program);
  expect((await provision(program, { variables: { name: "shop" } })).outputs.name?.value).toBe("shop-dev");
  expect(messages).toEqual([expect.stringContaining('The export "name" overwrites the setting')]);
});

it("keeps reading a setting that the program exports as it is", async () => {
  const { provision, messages } = createEngine();
  const echo = () => ({ region: new Config().get("region") ?? "eu" });
  await provision(echo, { variables: { region: "us" } });
  expect((await provision(echo, { variables: { region: "us" } })).outputs.region?.value).toBe("us");
  expect(messages).toEqual([]);
});
