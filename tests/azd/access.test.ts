import { createHmac } from "node:crypto";
import { status } from "@grpc/grpc-js";
import { createSandbox, requireAzd } from "@purvey/test-support";
import { describe, expect, test } from "vitest";
import { connect } from "./recording/grpc.ts";
import { installVisitor } from "./recording/visit.ts";

const unary = "azdext.ProjectService/Get";

/** By capability: its stream, and a first message that gets a reply or an orderly end. */
const streams = {
  "provisioning-provider": ["ProvisioningService/Stream", { registerProvisioningProviderRequest: { name: "a" } }],
  "service-target-provider": ["ServiceTargetService/Stream", { registerServiceTargetRequest: { host: "a" } }],
  "framework-service-provider": ["FrameworkService/Stream", { registerFrameworkServiceRequest: { language: "a" } }],
  "validation-provider": [
    "ValidationService/Stream",
    { registerValidationCheckRequest: { checkType: "provision", ruleId: "a" } },
  ],
  "lifecycle-events": ["EventService/EventStream", { subscribeProjectEvent: { eventNames: ["preprovision"] } }],
};

async function open(host, capability) {
  const [method, message] = streams[capability];
  const isEvents = capability === "lifecycle-events";
  const result = host.call(`azdext.${method}`, isEvents ? message : { requestId: "1", ...message }, { end: isEvents });
  return status[(await result).code];
}

const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());

// The same expectations run against azd where there is one, which is what makes them azd's codes.
describe.for(["purvey", "azd"])("%s, called through grpc-js", (name) => {
  async function start(context, capabilities) {
    const sandbox = createSandbox({ "azure.yaml": "name: shop\n" });
    const tool = name === "azd" ? await requireAzd(context, sandbox) : sandbox;
    const visit = await installVisitor(sandbox, capabilities);
    return (work) => visit(tool, work);
  }

  test("takes its own token alone, on calls and on streams", async (context) => {
    const visit = await start(context, ["provisioning-provider"]);
    const tokenOf = async (_, { variables }) => variables.AZD_ACCESS_TOKEN;
    const ofEndedRun = await visit(tokenOf);

    const verdicts = await visit((_, { variables: { AZD_ACCESS_TOKEN: ofLiveRun } }) =>
      visit(async (_, { variables: { AZD_SERVER: server, AZD_ACCESS_TOKEN: own } }) => {
        const [header, claims, signature] = own.split(".");
        const tokens = {
          missing: undefined,
          empty: "",
          nonsense: "nonsense",
          bearer: `Bearer ${own}`,
          otherKey: `${header}.${claims}.${createHmac("sha256", "key").update(`${header}.${claims}`).digest("base64url")}`,
          otherClaims: `${header}.${encode({ ...claimsOf(own), sub: "someone.else" })}.${signature}`,
          unsigned: `${encode({ alg: "none", typ: "JWT" })}.${claims}.`,
          ofEndedRun,
          ofLiveRun,
          own,
        };
        const verdicts = {};
        for (const [kind, token] of Object.entries(tokens)) {
          const host = connect(server, token);
          verdicts[kind] = [status[(await host.call(unary)).code], await open(host, "provisioning-provider")];
        }
        return verdicts;
      }),
    );

    const refused = Object.keys(verdicts).map((kind) => [kind, ["UNAUTHENTICATED", "UNAUTHENTICATED"]]);
    expect(verdicts).toEqual({ ...Object.fromEntries(refused), own: ["OK", "OK"] });
  });

  test("gives a token the claims that Go extensions read", async (context) => {
    const visit = await start(context, ["provisioning-provider"]);
    const { AZD_ACCESS_TOKEN, AZD_SERVER, COLUMNS } = await visit(async (_, { variables }) => variables);
    expect(AZD_SERVER).toMatch(/^127\.0\.0\.1:\d+$/);
    expect(COLUMNS).toMatch(/^\d+$/);
    expect(claimsOf(AZD_ACCESS_TOKEN)).toMatchObject({
      iss: "azd",
      sub: "test.visitor",
      aud: [AZD_SERVER],
      cap: ["custom-commands", "provisioning-provider"],
    });
  });

  test.for(Object.keys(streams))("opens the stream of %s, and no other, to one that has it", async (held, context) => {
    const visit = await start(context, [held]);
    const capabilities = Object.keys(streams);
    const verdicts = await visit((host) => Promise.all(capabilities.map((capability) => open(host, capability))));
    expect(verdicts).toEqual(capabilities.map((capability) => (capability === held ? "OK" : "PERMISSION_DENIED")));
  });
});
