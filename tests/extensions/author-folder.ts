/** The files of an extension whose provider `dns` outputs `RECORD`, with nothing installed beside it. */
export function authorFolder({ folder = "dns", version = "1.0.0", record = "first", provider = "dns" } = {}) {
  return {
    [`${folder}/extension.yaml`]: `id: acme.dns
version: ${version}
displayName: DNS
description: Keeps records.
capabilities: [provisioning-provider]
providers:
  - { name: ${provider}, type: provisioning-provider }
`,
    [`${folder}/src/record.ts`]: `export const record: string = "${record}";\n`,
    [`${folder}/src/main.ts`]: `import { ExtensionHost } from "@purvey/extension-host";

await new ExtensionHost()
  .withProvisioningProvider("${provider}", () => ({
    deploy: async () => ({ outputs: { RECORD: (await import("./record.ts")).record } }),
  }))
  .run();
`,
  };
}

export function projectUsing(provider) {
  return {
    "azure.yaml": `name: site\ninfra:\n  provider: ${provider}\n`,
    ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
    ".azure/dev/.env": 'AZURE_ENV_NAME="dev"\n',
  };
}

export async function provisionedRecord(sandbox) {
  await sandbox.purvey("provision");
  return /RECORD="(.*)"/.exec(sandbox.read(".azure/dev/.env"))?.[1];
}
