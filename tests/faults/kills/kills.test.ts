import { expect, test } from "vitest";
import { expectFilesToOpen, leftovers } from "../project.ts";
import { envSetStory, installStory } from "./file-stories.ts";
import { demoStory, dynamicStory } from "./provisioning-stories.ts";
import { runSabotaged } from "./sabotage.ts";
import { seededRandom } from "./story.ts";

const seed = process.env.SOAK_SEED ?? "1";
const total = Number(process.env.SOAK_KILLS ?? 12);
if (!(total > 0)) throw new Error("SOAK_KILLS must be a number above 0.");

const stories = [
  { name: "provision and down with dynamic resources", begin: dynamicStory, share: 0.44 },
  { name: "provision and down with the demo", begin: demoStory, share: 0.24 },
  { name: "env set", begin: envSetStory, share: 0.12 },
  { name: "extension install", begin: installStory, share: 0.2 },
];

for (const { name, begin, share } of stories) {
  const wanted = Math.max(1, Math.round(total * share));
  const options = { timeout: 120_000 * wanted, skip: process.platform === "win32" };

  test(`${name} survives ${wanted} kills`, options, async () => {
    const random = seededRandom(`${seed} ${name}`);
    const story = begin(random);
    const { sandbox } = story;
    /** The most moments that each command has been seen to have. Its first run is only counted. */
    const lengths = new Map<string, number>();
    const landed: string[] = [];
    let round = 0;

    while (landed.length < wanted) {
      expect(++round, "The kills do not land").toBeLessThan(20 + wanted * 4);
      let args = story.prepare();
      const length = lengths.get(args[0]);
      const plan = { moment: length ? 1 + random.below(length) : 1e9, victims: random.pick(story.victims) };
      const run = await runSabotaged(sandbox, args, plan);
      const kill = `${args[0]}, ${plan.victims.join(" and ")}`;
      try {
        expectFilesToOpen(sandbox);
        await story.inspect(args);
        expect(run.stderr).not.toMatch(/^\s+at /m);
        if (run.killed) {
          landed.push(kill);
          // A host that lost its extension says so, unless the work was done by then.
          if (run.exitCode === 0) await story.expectDone(args);
          else if (run.exitCode !== null) expect(run.stderr).toMatch(/Extension "purvey\.\w+" was ended by SIGKILL/);
          args = story.followUp(args);
          await sandbox.purvey(...args);
        } else {
          expect(run.exitCode).toBe(0);
          lengths.set(args[0], Math.max(length ?? 0, run.moments));
        }
        await story.expectDone(args);
        expect(leftovers(sandbox)).toEqual([]);
      } catch (error) {
        const where = `${kill}, ${run.killed ?? "not killed"}`;
        console.error(`Seed ${seed}, round ${round}: ${where}; the last command was ${args[0]}.\n${run.output}`);
        throw error;
      }
    }

    if (!process.env.SOAK_KILLS) return;
    const counts = [...new Set(landed)].sort().map((kill) => `  ${kill}: ${landed.filter((k) => k === kill).length}`);
    console.log(
      [`${landed.length} kills landed inside the work, in ${round} runs (seed ${seed})`, ...counts].join("\n"),
    );
  });
}
