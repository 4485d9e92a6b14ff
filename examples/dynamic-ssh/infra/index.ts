import { Config, interpolate } from "@purvey/dynamic";
import { CopyFile, RemoteExec } from "@purvey/dynamic/ssh";

const config = new Config();
const folder = config.require("folder");

// The private key is not here. It comes from SSH_PRIVATE_KEY_FILE or from ssh-agent in each run, and is never stored.
const connection = {
  host: config.require("host"),
  port: config.requireNumber("port"),
  user: config.require("user"),
  hostKey: config.get("SSH_HOST_KEY"),
};

const program = new CopyFile("program", {
  connection,
  source: "app/greet.sh",
  destination: `${folder}/greet.sh`,
  mode: "755",
});

const settings = new CopyFile("settings", {
  connection,
  content: interpolate`token=${config.requireSecret("APP_TOKEN")}\n`,
  destination: `${folder}/settings.ini`,
});

const greeting = new RemoteExec("greeting", {
  connection,
  dir: folder,
  environment: { NAME: config.get("GREETED") ?? "world" },
  create: './greet.sh "$NAME" | tee greeting.txt',
  verify: "test -f greeting.txt",
  delete: "rm -f greeting.txt",
  // These make it wait for both files, and run again when either changes.
  triggers: [program.sha256, settings.sha256],
});

export const GREETING = greeting.stdout;
