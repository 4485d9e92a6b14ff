import { promisify } from "node:util";
import { type CustomResourceOptions, dynamic, type Input, type Output } from "@purvey/dynamic";
import type { Client, ClientChannel } from "ssh2";
import {
  type Exit,
  type Invocation,
  type ScriptArgs,
  type ScriptInputs,
  type ScriptOutputs,
  ScriptProvider,
  scriptProps,
} from "../common/script-provider.ts";
import type { Transcript } from "../common/transcript.ts";
import { type ConnectionArgs, checkConnection, hasMoved, type Remote } from "./connection.ts";
import { withSession } from "./session.ts";

export interface RemoteExecArgs extends ScriptArgs {
  connection: Input<ConnectionArgs>;
}

/** Runs commands on a host, over SSH, as the resource is created, changed and deleted. */
export class RemoteExec extends dynamic.Resource {
  /** What the last `create` or `update` printed, without its last line break. */
  declare readonly stdout: Output<string>;

  constructor(name: string, args: RemoteExecArgs, options?: CustomResourceOptions) {
    super(new RemoteExecProvider(), name, scriptProps(args, options), options, "ssh", "RemoteExec");
  }
}

type Inputs = ScriptInputs & Remote;
type Outputs = ScriptOutputs<Inputs>;

class RemoteExecProvider extends ScriptProvider<Inputs> {
  config?: dynamic.Config;

  configure({ config }: dynamic.ConfigureRequest): void {
    this.config = config;
  }

  override check(olds: Inputs, news: Inputs): dynamic.CheckResult<Inputs> {
    const { connection, ...scripts } = news;
    const { failures = [] } = super.check(olds, scripts as Inputs);
    return { failures: [...checkConnection(connection), ...failures] };
  }

  override diff(id: string, olds: Outputs, news: Inputs): dynamic.DiffResult {
    return { ...super.diff(id, olds, news), replaces: hasMoved(olds, news) ? ["connection"] : [] };
  }

  protected override carryOver({ hostFingerprint }: Outputs): Partial<Inputs> {
    return { hostFingerprint };
  }

  protected execute(inputs: Inputs, { argv, transcript, context }: Invocation): Promise<Exit> {
    return withSession(inputs, this.config, context, ({ client, hostFingerprint }) => {
      inputs.hostFingerprint = hostFingerprint;
      return runScript(client, wrapInScript(argv, inputs), transcript);
    });
  }
}

/** How long the output of a command that has ended may take, as something that it started can keep it open for good. */
const drainMs = 2000;

/** The script travels on stdin, so neither the user's login shell nor the host's list of processes sees its values. */
async function runScript(client: Client, script: string, transcript: Transcript): Promise<Exit> {
  const channel = await promisify<string, ClientChannel>(client.exec).call(client, "sh -s");
  channel.setEncoding("utf8").on("data", (text: string) => transcript.write(text, "stdout"));
  channel.stderr.setEncoding("utf8").on("data", (text: string) => transcript.write(text, "stderr"));
  channel.write(script);
  return new Promise((resolve) => {
    let exit: Exit = "the host";
    let drain: NodeJS.Timeout | undefined;
    channel.on("exit", (code: number | null, signal?: string) => {
      exit = code ?? String(signal);
      drain = setTimeout(resolve, drainMs, exit);
    });
    channel.on("close", () => {
      clearTimeout(drain);
      resolve(exit);
    });
  });
}

/**
 * A server does not stop a command when its client leaves. So a watcher waits for stdin to close, which it does with
 * the connection, and then stops all that the command started. The braces make the shell read it all before it begins.
 */
function wrapInScript(argv: string[], { dir = ".", environment = {} }: Inputs): string {
  const exports = Object.entries(environment).map(([name, value]) => `export ${name}=${quote(value)}; `);
  return `{
    exec 3<&0
    (read -r _ <&3; kill -TERM 0) >/dev/null 2>&1 &
    (CDPATH= cd -- ${quote(dir)} || exit; ${exports.join("")}exec ${argv.map(quote).join(" ")}) </dev/null 3<&-
    status=$?
    kill $!
    exit $status
  }\n`;
}

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
