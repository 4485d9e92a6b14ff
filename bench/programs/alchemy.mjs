import alchemy, { Resource } from "alchemy";

const app = await alchemy("bench", { stage: "dev", quiet: true, noTrack: true });
const Thing = Resource("bench::Thing", async function (_id, props) {
  return this.phase === "delete" ? this.destroy() : props;
});

const keys = Array.from({ length: Number(process.argv[2]) }, (_, index) => index);
await Promise.all(keys.map((index) => Thing(`thing-${index}`, { key: `thing-${index}`, value: `value-${index}` })));
await app.finalize();
