export { Command, type CommandArgs } from "./command.ts";
