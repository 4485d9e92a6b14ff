import type { FileTree, Sandbox } from "@purvey/test-support";
import { expect } from "vitest";
import { parse } from "yaml";
import { installProbe, takeLog } from "./probe.ts";

interface Story {
  files: FileTree;
  /** Holds for the real program and for its recording, which prints nothing. */
  tell(sandbox: Sandbox): Promise<void>;
}

const project = (yaml: string, values = ""): FileTree => ({
  "azure.yaml": `name: shop\n${yaml}`,
  ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
  ".azure/dev/.env": `AZURE_ENV_NAME="dev"\nAZURE_LOCATION="westus"\n${values}`,
  "web/.keep": "",
});
const infra = "infra: { provider: demo }\n";
const service = (host: string, language: string): string =>
  `services:\n  web: { host: ${host}, language: "${language}", project: web }\n`;

/** The Go demo under Purvey. It sleeps through most of each, so they are short and can be told side by side. */
export const goStories: Record<string, Story> = {
  provision: {
    files: project(infra + service("demo", "rust")),
    async tell(sandbox) {
      const { stdout, stderr } = await sandbox.purvey("provision");
      expect(stderr).toContain("env=dev, location=westus, scope=subscription. (demo_provision_warning)");
      expect(stdout).toMatch(/Done: Handling preprovision[\s\S]*Preparing resources[\s\S]*Deployment complete/);
      expect(sandbox.read(".azure/dev/.env")).toContain('DEMO_ENDPOINT="https://demo-app.example.com"');
    },
  },

  "preview-refresh-down": {
    files: project(infra),
    async tell(sandbox) {
      const before = sandbox.read(".azure/dev/.env");
      expect((await sandbox.purvey("provision", "--preview")).stdout).toContain("3 resources to create");
      expect(sandbox.read(".azure/dev/.env")).toBe(before);
      const { outputs, resources } = JSON.parse((await sandbox.purvey("env", "refresh", "-o", "json")).stdout);
      expect(outputs.DEMO_REGION).toEqual({ type: "string", value: "eastus2" });
      expect(resources).toHaveLength(3);
      expect(sandbox.read(".azure/dev/.env")).toContain('DEMO_REGION="eastus2"');
      await sandbox.purvey("down", "--force", "--purge");
      expect(sandbox.read(".azure/dev/.env")).toBe(before);
    },
  },

  // Go's SDK ignores a second Initialize, so each layer needs a process.
  layers: {
    files: project("infra:\n  provider: demo\n  layers: [{ name: a, path: a }, { name: b, path: b }]\n"),
    async tell(sandbox) {
      const { stderr } = await sandbox.purvey("env", "refresh", "--debug");
      expect(stderr.match(/"stateResponse"/g)).toHaveLength(2);
      expect(stderr.match(/"initializeRequest"/g)).toHaveLength(stderr.match(/Started extension/g).length);
    },
  },

  // Its framework and its events, beside a service target of ours.
  deploy: {
    files: project(service("shelf", "rust")),
    async tell(sandbox) {
      await installProbe(sandbox);
      const { stdout } = await sandbox.purvey("deploy");
      expect(stdout.match(/(?<=Done: Handling )\w+(?=.*microsoft\.azd\.demo)/g)).toEqual([
        "predeploy",
        "prepackage",
        "postpackage",
        "postdeploy",
      ]);
      expect(takeLog(sandbox)).toContain("target package web target/release/web");
    },
  },

  // Its own service target has the host build a container.
  "service-target": {
    files: project(service("demo", "")),
    async tell(sandbox) {
      const { exitCode, stderr } = await sandbox.run(["package"]);
      expect(exitCode).toBe(1);
      expect(stderr).toContain("Purvey does not offer ContainerService.Build.");
      expect(stderr).toContain("Run the same command with azd.");
    },
  },

  commands: {
    files: project(`# A comment that stays.\n${service("demo", "rust")}`),
    async tell(sandbox) {
      await sandbox.purvey("demo", "context");
      await sandbox.purvey("demo", "config");
      await sandbox.purvey("demo", "telemetry");
      expect(sandbox.read("azure.yaml")).toContain("# A comment that stays.");
      expect(parse(sandbox.read("azure.yaml"))).toMatchObject({
        monitoring: { enabled: true, retentionDays: 30 },
        services: { web: { monitoring: { metricsPort: 9090, tags: ["web", "api", "production"] } } },
      });
    },
  },
};
