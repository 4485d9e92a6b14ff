import type { DescMethodUnary, DescService } from "@bufbuild/protobuf";
import { type CallOptions, type Client, createClient, type Transport } from "@connectrpc/connect";
import { fromConnectError } from "@purvey/protocol";

interface Descriptors {
  account: typeof import("@purvey/protocol/azdext/account").AccountService;
  aiModel: typeof import("@purvey/protocol/azdext/ai_model").AiModelService;
  compose: typeof import("@purvey/protocol/azdext/compose").ComposeService;
  container: typeof import("@purvey/protocol/azdext/container").ContainerService;
  copilot: typeof import("@purvey/protocol/azdext/copilot").CopilotService;
  deployment: typeof import("@purvey/protocol/azdext/deployment").DeploymentService;
  environment: typeof import("@purvey/protocol/azdext/environment").EnvironmentService;
  event: typeof import("@purvey/protocol/azdext/event").EventService;
  extension: typeof import("@purvey/protocol/azdext/extension").ExtensionService;
  framework: typeof import("@purvey/protocol/azdext/framework").FrameworkService;
  project: typeof import("@purvey/protocol/azdext/project").ProjectService;
  prompt: typeof import("@purvey/protocol/azdext/prompt").PromptService;
  provisioning: typeof import("@purvey/protocol/azdext/provisioning").ProvisioningService;
  serviceTarget: typeof import("@purvey/protocol/azdext/service_target").ServiceTargetService;
  telemetry: typeof import("@purvey/protocol/azdext/telemetry").TelemetryService;
  userConfig: typeof import("@purvey/protocol/azdext/user_config").UserConfigService;
  validation: typeof import("@purvey/protocol/azdext/validation").ValidationService;
  workflow: typeof import("@purvey/protocol/azdext/workflow").WorkflowService;
}

const descriptors: { [Name in keyof Descriptors]: () => Promise<Descriptors[Name]> } = {
  account: async () => (await import("@purvey/protocol/azdext/account")).AccountService,
  aiModel: async () => (await import("@purvey/protocol/azdext/ai_model")).AiModelService,
  compose: async () => (await import("@purvey/protocol/azdext/compose")).ComposeService,
  container: async () => (await import("@purvey/protocol/azdext/container")).ContainerService,
  copilot: async () => (await import("@purvey/protocol/azdext/copilot")).CopilotService,
  deployment: async () => (await import("@purvey/protocol/azdext/deployment")).DeploymentService,
  environment: async () => (await import("@purvey/protocol/azdext/environment")).EnvironmentService,
  event: async () => (await import("@purvey/protocol/azdext/event")).EventService,
  extension: async () => (await import("@purvey/protocol/azdext/extension")).ExtensionService,
  framework: async () => (await import("@purvey/protocol/azdext/framework")).FrameworkService,
  project: async () => (await import("@purvey/protocol/azdext/project")).ProjectService,
  prompt: async () => (await import("@purvey/protocol/azdext/prompt")).PromptService,
  provisioning: async () => (await import("@purvey/protocol/azdext/provisioning")).ProvisioningService,
  serviceTarget: async () => (await import("@purvey/protocol/azdext/service_target")).ServiceTargetService,
  telemetry: async () => (await import("@purvey/protocol/azdext/telemetry")).TelemetryService,
  userConfig: async () => (await import("@purvey/protocol/azdext/user_config")).UserConfigService,
  validation: async () => (await import("@purvey/protocol/azdext/validation")).ValidationService,
  workflow: async () => (await import("@purvey/protocol/azdext/workflow")).WorkflowService,
};

/** A client for each of azd's services, with its requests and replies as they are on the wire. */
export type HostServices = { [Name in keyof Descriptors]: Client<Descriptors[Name]> };

export type ServiceLoader = <Name extends keyof HostServices>(name: Name) => Promise<HostServices[Name]>;

type Unary = (request: Record<string, unknown>, options?: CallOptions) => Promise<unknown>;

/** `environmentName` goes into every request that could name an environment and does not, as azd ignores -e there. */
export function serviceLoader(transport: Transport, environmentName: string | undefined): ServiceLoader {
  const loaded = new Map<string, Promise<unknown>>();

  function adapt(method: DescMethodUnary, call: Unary): Unary {
    const field = method.name === "GetValues" ? "name" : "envName" in method.input.field ? "envName" : undefined;
    return async (request, options) => {
      try {
        return await call(field ? { ...request, [field]: request[field] || environmentName } : request, options);
      } catch (error) {
        throw fromConnectError(error);
      }
    };
  }

  function clientOf(service: DescService): unknown {
    const client = createClient(service, transport) as Record<string, unknown>;
    for (const method of service.methods) {
      if (method.methodKind !== "unary") continue;
      client[method.localName] = adapt(method as DescMethodUnary, client[method.localName] as Unary);
    }
    return client;
  }

  return (name) => {
    if (!loaded.has(name)) loaded.set(name, descriptors[name]().then(clientOf));
    return loaded.get(name) as Promise<never>;
  };
}
