import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { promisify } from "node:util";
import type { Client, SFTPWrapper, Stats } from "ssh2";
import { digestOf } from "../common/digest.ts";

/** SFTP's status for a path that does not exist. */
const noSuchFile = 2;

/** A host's files over SFTP, where a path is plain text that no shell reads. */
export class RemoteFiles {
  readonly #sftp: SFTPWrapper;

  static async open(client: Client): Promise<RemoteFiles> {
    return new RemoteFiles(await promisify<SFTPWrapper>(client.sftp).call(client));
  }

  private constructor(sftp: SFTPWrapper) {
    this.#sftp = sftp;
  }

  /** Undefined if there is no such file. */
  async inspect(path: string): Promise<{ sha256: string; permissions: number } | undefined> {
    const stats = await this.#stat(path);
    if (!stats?.isFile()) return undefined;
    // After its last byte the stream closes the file, which fails, harmlessly, if the connection has ended by then.
    const bytes = this.#sftp.createReadStream(path).on("error", () => {});
    return { sha256: await digestOf(bytes, "sha256"), permissions: stats.mode & 0o7777 };
  }

  /** Readers see the old file or the new one, and until it is whole only its owner can read it. */
  async write(path: string, from: { source?: string; content?: string }, permissions: number): Promise<void> {
    const { source, content = "" } = from;
    const sftp = this.#sftp;
    const draft = posix.join(posix.dirname(path), `.${randomUUID()}.part`);
    await this.#makeFolder(posix.dirname(path));
    try {
      await call((done) => sftp.writeFile(draft, content, { mode: 0o600, flag: "wx" }, done));
      if (source !== undefined) await call((done) => sftp.fastPut(source, draft, done));
      await call((done) => sftp.chmod(draft, permissions, done));
      await call((done) => sftp.ext_openssh_rename(draft, path, done));
    } catch (error) {
      await this.remove(draft).catch(() => {});
      throw error;
    }
  }

  async remove(path: string): Promise<void> {
    await call((done) => this.#sftp.unlink(path, done)).catch(ignoreMissing);
  }

  async #makeFolder(path: string): Promise<void> {
    if (await this.#stat(path)) return;
    if (posix.dirname(path) !== path) await this.#makeFolder(posix.dirname(path));
    await call((done) => this.#sftp.mkdir(path, done)).catch(async (error) => {
      // Another resource may have made it meanwhile.
      if (!(await this.#stat(path))) throw error;
    });
  }

  #stat(path: string): Promise<Stats | undefined> {
    return promisify<string, Stats>(this.#sftp.stat).call(this.#sftp, path).catch(ignoreMissing);
  }
}

function call(start: (done: (error?: Error | null) => void) => void): Promise<void> {
  return new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
}

function ignoreMissing(error: { code?: unknown }): undefined {
  if (error.code !== noSuchFile) throw error;
}
