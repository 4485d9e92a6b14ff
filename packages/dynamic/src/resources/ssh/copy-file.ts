import { createReadStream, statSync } from "node:fs";
import {
  type CustomResourceOptions,
  dynamic,
  type Input,
  isUnknown,
  type Output,
  output,
  PurveyError,
} from "@purvey/dynamic";
import { digestOf } from "../common/digest.ts";
import { anything, changed, matching, must, optional, text, validate } from "../common/inputs.ts";
import { addressOf, type ConnectionArgs, checkConnection, hasMoved, type Remote } from "./connection.ts";
import { RemoteFiles } from "./remote-files.ts";
import { withSession } from "./session.ts";

export interface CopyFileArgs {
  connection: Input<ConnectionArgs>;
  /** A local file, from the project's folder. Give this or `content`. */
  source?: Input<string>;
  content?: Input<string>;
  /** The file's path on the host, absolute or from the user's home. Missing folders are made. */
  destination: Input<string>;
  /** Permissions in octal, such as `"755"`. Defaults to `"600"`, for the user alone. */
  mode?: Input<string>;
}

/** Keeps a file on a host equal to a local file or to some text, over SFTP. */
export class CopyFile extends dynamic.Resource {
  declare readonly destination: Output<string>;
  /** Of the file's bytes. Put it in the `triggers` of a command that must run when the file changes. */
  declare readonly sha256: Output<string>;

  constructor(name: string, args: CopyFileArgs, options?: CustomResourceOptions) {
    // Taken here and not in `check`, the digest of a secret is a secret too. In clear it would let one guess a password.
    const sha256 = output(args?.content).apply((text) =>
      typeof text === "string" ? digestOf([text], "sha256") : undefined,
    );
    super(new CopyFileProvider(), name, { ...args, sha256 }, options, "ssh", "CopyFile");
  }
}

interface File extends Remote {
  source?: string;
  content?: string;
  destination: string;
  mode: string;
  sha256?: string;
}

const rules = {
  connection: anything,
  source: optional(text),
  content: optional(must("text", (content) => typeof content === "string")),
  destination: matching(/^(?!~)[^\0]*[^\0/]$/, 'the path of a file, absolute or from the home folder, without "~"'),
  mode: optional(matching(/^[0-7]{3,4}$/, 'permissions in octal, as text such as "644"')),
  sha256: anything,
};

class CopyFileProvider implements dynamic.ResourceProvider<File, File> {
  config?: dynamic.Config;

  configure({ config }: dynamic.ConfigureRequest): void {
    this.config = config;
  }

  async check(_olds: File, news: File, { preview, log }: dynamic.CallContext): Promise<dynamic.CheckResult<File>> {
    const failures = [...checkConnection(news.connection), ...validate(news, rules)];
    const { source, content, mode = "600" } = news;
    const inputs = { ...news, mode: String(mode).replace(/^0(?=\d{3})/, "") };
    if ((source === undefined) === (content === undefined)) {
      failures.push({ property: "source", reason: "give either this or content" });
    } else if (typeof source === "string" && !isUnknown(source)) {
      if (statSync(source, { throwIfNoEntry: false })?.isFile()) {
        inputs.sha256 = await digestOf(createReadStream(source), "sha256");
      } else if (preview) log.warn(`There is no file ${source} yet. An earlier step must make it.`);
      else failures.push({ property: "source", reason: `there is no file ${source} in the project` });
    }
    return { inputs, failures };
  }

  diff(_id: string, olds: File, news: File): dynamic.DiffResult {
    return {
      changes: changed(olds, news, ["sha256", "mode"]).length > 0 || undefined,
      replaces: [...changed(olds, news, ["destination"]), ...(hasMoved(olds, news) ? ["connection"] : [])],
      // Two names can lead to one file, which deleting last would lose.
      deleteBeforeReplace: true,
    };
  }

  async create(file: File, context: dynamic.CallContext): Promise<dynamic.CreateResult<File>> {
    // An id is never secret, and a host or a path may be.
    return { id: crypto.randomUUID(), outs: await this.upload(file, context) };
  }

  async update(_id: string, olds: File, news: File, context: dynamic.CallContext): Promise<dynamic.UpdateResult<File>> {
    return { outs: await this.upload({ ...news, hostFingerprint: olds.hostFingerprint }, context) };
  }

  read(id: string, file: File, context: dynamic.CallContext): Promise<dynamic.ReadResult<File, File>> {
    return this.withFiles(file, context, async (files, hostFingerprint) => {
      const found = await files.inspect(file.destination);
      if (!found) return {};
      const mode = found.permissions.toString(8).padStart(3, "0");
      return { id, props: { ...file, sha256: found.sha256, mode, hostFingerprint } };
    });
  }

  delete(_id: string, file: File, context: dynamic.CallContext): Promise<void> {
    return this.withFiles(file, context, (files) => files.remove(file.destination));
  }

  private upload(file: File, context: dynamic.CallContext): Promise<File> {
    return this.withFiles(file, context, async (files, hostFingerprint) => {
      await files.write(file.destination, file, Number.parseInt(file.mode, 8));
      return { ...file, hostFingerprint };
    });
  }

  private withFiles<T>(
    file: File,
    context: dynamic.CallContext,
    work: (files: RemoteFiles, hostFingerprint: string) => Promise<T>,
  ): Promise<T> {
    return withSession(file, this.config, context, async ({ client, hostFingerprint }) => {
      try {
        return await work(await RemoteFiles.open(client), hostFingerprint);
      } catch (error) {
        const place = `${file.destination} on ${addressOf(file.connection)}`;
        throw new PurveyError("ssh_file_failed", `${place}: ${PurveyError.from(error).message}`, {
          suggestion:
            "Check that the host offers SFTP, that the path is not a folder, and that the user may write there.",
        });
      }
    });
  }
}
