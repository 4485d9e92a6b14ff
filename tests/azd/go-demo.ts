import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryDirectory } from "@purvey/test-support";

/** What the Go demo of azure-dev declares. */
export const goDemoManifest = {
  id: "microsoft.azd.demo",
  namespace: "demo",
  version: "0.8.0",
  capabilities: [
    "custom-commands",
    "lifecycle-events",
    "service-target-provider",
    "framework-service-provider",
    "provisioning-provider",
    "validation-provider",
    "metadata",
  ],
  providers: [
    { name: "demo", type: "service-target" },
    { name: "demo", type: "provisioning-provider" },
  ],
};

/** Makes a registry that offers this program as the demo, and returns the commands that install it, for either tool. */
export function goDemoInstallation(program: string): string[][] {
  const { id, namespace, ...release } = goDemoManifest;
  const checksum = { algorithm: "sha256", value: createHash("sha256").update(readFileSync(program)).digest("hex") };
  const artifact = { url: program, checksum, entryPoint: program.split(/[\\/]/).at(-1) };
  const artifacts = { linux: artifact, darwin: artifact, windows: artifact };
  const examples = [{ name: "context", description: "Shows the project.", usage: "azd demo context" }];
  const extension = {
    id,
    namespace,
    displayName: "Demo",
    description: "In Go.",
    versions: [{ ...release, examples, artifacts }],
  };
  const folder = temporaryDirectory({ "registry.json": JSON.stringify({ extensions: [extension] }) });
  return [
    ["extension", "source", "add", "-n", "local", "-t", "file", "-l", join(folder, "registry.json")],
    ["extension", "install", id, "--source", "local"],
  ];
}
