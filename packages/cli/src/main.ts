import { builtInCommands } from "./commands/index.ts";
import { runAsProcess } from "./program/run-as-process.ts";

await runAsProcess({
  commands: builtInCommands,
  externalCommands: async (context) => (await import("./commands/external.ts")).externalCommands(context),
  assetsDirectory: import.meta.dirname,
});
