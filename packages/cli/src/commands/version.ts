import manifest from "../../package.json" with { type: "json" };
import { type Command, defineCommand } from "../program/command.ts";

export const versionCommand: Command = defineCommand({
  name: "version",
  summary: "Print the version of Purvey",
  formats: ["none", "json"],
  examples: { "version -o json": "Print it for a script" },
  run({ output }) {
    if (output.format === "json") output.json({ purvey: { version: manifest.version } });
    else output.line(`purvey version ${manifest.version}`);
  },
});
