import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blobService } from "@purvey/base/azure";
import { createSandbox, temporaryDirectory } from "@purvey/test-support";

/** Two things, one after the other. Each call is noted in the world's log, and waits while a file there says so. */
const program = `
import { appendFileSync, existsSync } from "node:fs";
import { dynamic, secret } from "@purvey/dynamic";

const world = process.env.WORLD;
const provider = {
  async create({ name }) {
    appendFileSync(world + "/log", "create " + name + "\\n");
    // Blocks the thread, as execSync does.
    while (existsSync(world + "/hold-" + name)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    return { id: name, outs: { name, password: "swordfish-" + name } };
  },
  async diff() {
    return { changes: false };
  },
  async delete(id) {
    appendFileSync(world + "/log", "delete " + id + "\\n");
  },
};
class Thing extends dynamic.Resource {
  constructor(name, options) {
    super(provider, name, { name, password: undefined }, { additionalSecretOutputs: ["password"], ...options });
  }
}
const first = new Thing("first");
const second = new Thing("second", { dependsOn: [first] });
export const LAST = second.id;
export const PASSWORD = secret(first.password);
`;

/** One project with its container and the world that it provisions. Each checkout has its own config directory. */
export async function createTeam(azurite) {
  const name = `p${randomUUID()}`;
  const world = temporaryDirectory({ log: "" });
  const container = (await blobService(azurite)).getContainerClient(name);
  const state = `state:\n  remote:\n    backend: AzureBlobStorage\n    config: { accountName: ${azurite.accountName} }\n`;
  const localYaml = `name: ${name}\ninfra:\n  provider: dynamic\n`;
  return {
    name,
    container,
    localYaml,
    yaml: localYaml + state,
    log: () => readFileSync(join(world, "log"), "utf8").split("\n").filter(Boolean),
    /** Keeps a create from finishing, and gives the file whose removal lets it. */
    hold(thing) {
      const path = join(world, `hold-${thing}`);
      writeFileSync(path, "");
      return path;
    },
    async blobs() {
      const blobs = {};
      for await (const blob of container.listBlobsFlat()) {
        blobs[blob.name] = String(await container.getBlobClient(blob.name).downloadToBuffer());
      }
      return blobs;
    },
    checkout(yaml = localYaml + state) {
      const sandbox = createSandbox({ "azure.yaml": yaml, "infra/index.ts": program });
      Object.assign(sandbox.variables, {
        AZURE_ENV_NAME: "dev",
        PURVEY_PASSPHRASE: "the team's passphrase",
        PURVEY_STATE_CONNECTION_STRING: azurite.connectionString,
        WORLD: world,
      });
      return sandbox;
    },
  };
}
