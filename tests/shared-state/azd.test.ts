import { requireAzd, requireProgram, useAzurite } from "@purvey/test-support";
import { expect, test } from "vitest";
import { endpoint, routeAzdTo } from "./azd-route.ts";
import { createTeam } from "./team.ts";

const azurite = useAzurite();

test("each tool takes up the environment and the resources that the other has shared", async (context) => {
  const team = await createTeam(azurite);
  const yaml = team.yaml.replace("accountName:", `endpoint: ${endpoint}, accountName:`);
  const [ann, bob] = [team.checkout(yaml), team.checkout(yaml)];
  const azd = await requireAzd(context, bob);
  requireProgram(context, "openssl");
  Object.assign(azd.variables, await routeAzdTo(azurite));
  await bob.purvey("extension", "install", "purvey.dynamic");

  await ann.purvey("env", "set", "GREETING", "it's $5");
  expect((await azd("env", "get-value", "GREETING")).stdout).toBe("it's $5\n");
  await azd("provision");
  expect(JSON.parse((await azd("env", "list", "-o", "json")).stdout)).toMatchObject([{ Name: "dev", HasRemote: true }]);

  expect((await ann.purvey("env", "get-value", "LAST")).output).toBe("second\n");
  expect((await ann.purvey("dynamic", "output", "PASSWORD", "--show-secrets")).stdout).toContain("swordfish-first");
  await ann.purvey("down", "--force");
  expect(team.log()).toEqual(["create first", "create second", "delete second", "delete first"]);
});
