import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "@purvey/extension-host";

/** All that it takes to open a layer's state, as plain data that can be sent to another thread. */
export interface LayerAddress {
  /** The environment's folder. */
  directory: string;
  layer: string;
  passphrase: string | undefined;
  keyFile: string;
  underCi: boolean;
}

export function layerAddress(projectPath: string, environment: Environment, layer: string): LayerAddress {
  const configDirectory = resolve(process.env.AZD_CONFIG_DIR || join(homedir(), ".azd"));
  return {
    directory: join(projectPath, ".azure", environment.name),
    layer,
    passphrase: process.env.PURVEY_PASSPHRASE || environment.values.PURVEY_PASSPHRASE || undefined,
    // Not in the extension's folder, which an uninstall removes.
    keyFile: join(configDirectory, "purvey", "secrets.key"),
    underCi: ["CI", "TF_BUILD", "JENKINS_URL"].some((name) => !/^(0|false)?$/i.test(process.env[name] ?? "")),
  };
}
