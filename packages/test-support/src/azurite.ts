import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { afterAll, beforeAll } from "vitest";

/** Microsoft's emulator of Azure Blob Storage, on a free loopback port, with one account and nothing on disk. */
export interface Azurite {
  readonly accountName: string;
  readonly accountKey: string;
  /** Such as `http://127.0.0.1:4000/account`. */
  readonly blobEndpoint: string;
  readonly connectionString: string;
}

const accountName = "purveytest";
/** So that a test run that is killed leaves no server behind. */
const endWithParent = 'data:text/javascript,process.on("disconnect",()=>process.exit())';

/**
 * Runs one Azurite for all tests of the file or `describe` block that calls this; it takes seconds to start. Read the
 * endpoint and the connection string inside a test, and give each test a container of its own.
 */
export function useAzurite(): Azurite {
  const accountKey = randomBytes(64).toString("base64");
  const azurite = { accountName, accountKey, blobEndpoint: "", connectionString: "" };
  let stop: (() => void) | undefined;

  beforeAll(async () => {
    const program = createRequire(import.meta.url).resolve("azurite/dist/src/blob/main.js");
    const address = ["--blobHost", "127.0.0.1", "--blobPort", "0"];
    const settings = ["--inMemoryPersistence", "--silent", "--skipApiVersionCheck", "--disableTelemetry"];
    const server = spawn(process.execPath, ["--import", endWithParent, program, ...address, ...settings], {
      cwd: tmpdir(),
      env: { SystemRoot: process.env.SystemRoot, AZURITE_ACCOUNTS: `${accountName}:${accountKey}` },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    stop = () => server.kill("SIGKILL");
    const origin = await new Promise<string>((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer): void => {
        output += chunk;
        const listening = /listens on (http:\S+)\s/.exec(output)?.[1];
        if (listening) resolve(listening);
      };
      server.stdout?.on("data", read);
      server.stderr?.on("data", read);
      server.once("error", reject).once("exit", () => reject(new Error(`Azurite did not start:\n${output}`)));
    });
    azurite.blobEndpoint = `${origin}/${accountName}`;
    azurite.connectionString = `DefaultEndpointsProtocol=http;AccountName=${accountName};AccountKey=${accountKey};BlobEndpoint=${azurite.blobEndpoint}`;
  });
  afterAll(() => stop?.());
  return azurite;
}
