import type { JsonObject, ProvisioningContext } from "@purvey/extension-host";
import { settingsError } from "@purvey/extension-host/tools";
import * as z from "zod/mini";

export interface Config {
  variables?: JsonObject;
  synth?: string;
  upgrade?: boolean;
  sealOutputs?: boolean;
  lockTimeout?: number;
  timeout?: number;
}

/** What a call of the provider and a command have in common. */
export type Context = Omit<ProvisioningContext<Config>, "store">;

const aCommand = "must be a command line, such as node main.js";
const seconds = z.number("must be a number of seconds, such as 600");

const settings = {
  variables: z
    .optional(z.record(z.string(), z.any(), "must map the module's variables to values, such as { size: 2 }"))
    .check(z.describe("Values for the module's variables, laid over those of <module>.tfvars.json.")),
  synth: z
    .optional(z.string(aCommand).check(z.regex(/\S/, aCommand)))
    .check(z.describe("A command that writes the module. It runs in the project's folder before every operation.")),
  upgrade: z
    .optional(z.boolean("must be true or false"))
    .check(
      z.describe(
        "True takes the newest providers and modules on every run. False never changes a locked version. By default one changes only when it no longer fits the module.",
      ),
    ),
  sealOutputs: z
    .optional(z.boolean("must be true or false"))
    .check(
      z.describe("True seals sensitive outputs. By default they are stored in .env in clear, as azd stores them."),
    ),
  lockTimeout: z
    .optional(seconds.check(z.nonnegative("must be 0 seconds or more")))
    .check(z.describe("The seconds to wait for another run to release the state. The default is 0.")),
  timeout: z
    .optional(seconds.check(z.positive("must be more than 0 seconds")))
    .check(z.describe("The seconds after which an init, a plan or an apply is interrupted.")),
};

export const configSchema: z.ZodMiniType<Config> = z.strictObject(settings, {
  error: settingsError(settings, `the module's own go under "variables"`),
});
