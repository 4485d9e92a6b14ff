import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { temporaryDirectory } from "@purvey/test-support";
import { expect, test } from "vitest";
import { ownedName } from "./owner.ts";
import { sweepFolder } from "./sweep.ts";

test("a sweep takes the locks that nobody holds, and nothing else", () => {
  const live = ownedName();
  const dead = live.replace(/^\d+/, "2000000000");
  const directory = temporaryDirectory({
    [`held.purvey-lock/${live}`]: "",
    [`dead.purvey-lock/${dead}`]: "",
  });
  for (const name of ["empty.purvey-lock", "users.lock"]) mkdirSync(join(directory, name));
  sweepFolder(directory);
  expect(readdirSync(directory).sort()).toEqual(["held.purvey-lock", "users.lock"]);
});
