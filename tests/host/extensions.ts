/** An extension made with the SDK. `chain` is what follows `new ExtensionHost()`; `note` adds a line to notes.txt. */
export function sdkExtension(chain: string): string {
  return `
    import { spawn } from "node:child_process";
    import { appendFileSync } from "node:fs";
    import { ExtensionHost, PurveyError, secret } from "@purvey/extension-host";
    const note = (text) => appendFileSync("notes.txt", text + "\\n");
    const forever = () => new Promise(() => setInterval(() => {}, 1000));
    await new ExtensionHost()${chain}.run();`;
}

/**
 * An extension that knows only azd's wire, as a Go one does. It registers the provider `raw`, and `answers` maps the case
 * of each request to a function that gives the reply. A request with no entry gets an empty reply of the right kind.
 */
export function rawExtension(answers: string): string {
  return `
    import { appendFileSync } from "node:fs";
    import { PassThrough } from "node:stream";
    import { createClient } from "@connectrpc/connect";
    import { createGrpcTransport } from "@connectrpc/connect-node";
    import { ExtensionService } from "@purvey/protocol/azdext/extension";
    import { ProvisioningService } from "@purvey/protocol/azdext/provisioning";
    const note = (text) => appendFileSync("notes.txt", text + "\\n");
    const state = {};
    const answers = ${answers};
    const transport = createGrpcTransport({ baseUrl: "http://" + process.env.AZD_SERVER });
    const options = { headers: { authorization: process.env.AZD_ACCESS_TOKEN } };
    const outgoing = new PassThrough({ objectMode: true });
    outgoing.write({ requestId: "1", messageType: { case: "registerProvisioningProviderRequest", value: { name: "raw" } } });
    for await (const { requestId, messageType } of createClient(ProvisioningService, transport).stream(outgoing, options)) {
      const reply = (value = {}) => ({ messageType: { case: messageType.case.replace("Request", "Response"), value } });
      if (requestId === "1") await createClient(ExtensionService, transport).ready({}, options);
      else outgoing.write({ requestId, ...((await answers[messageType.case]?.(messageType.value, reply)) ?? reply()) });
    }
    process.exit();`;
}
