/** A project that uses most of what the Project and Compose services report. */
export const projectFiles = {
  "azure.yaml": `name: shop
resourceGroup: rg-\${AZURE_ENV_NAME}
metadata: { template: shop@1 }
infra: { provider: probe, path: deploy/infra, config: { size: 1 } }
custom: { list: [1, two], nested: { on: true }, text: "\${COLOUR}", nothing: null }
services:
  web:
    host: containerapp
    language: py
    project: src/web
    dist: out
    resourceName: web-\${COLOUR}
    docker: { path: Dockerfile, tag: "\${COLOUR:-none}", buildArgs: ["A=\${COLOUR}"], remoteBuild: true }
    env: { COLOUR: "\${COLOUR}", UNSET: "\${UNSET}" }
    config: { replicas: 2 }
    uses: [db]
    extra: { a: b }
resources:
  db: { type: db.postgres }
  cache: { type: db.redis, uses: [db] }
`,
  ".azure/config.json": '{"version":1,"defaultEnvironment":"dev"}',
  ".azure/dev/.env": 'AZURE_ENV_NAME="dev"\nCOLOUR="red"\nLD_PRELOAD="hidden"\n',
  ".azure/dev/config.json": '{"app":{"name":"shop","size":2}}',
  ".azure/prod/.env": 'AZURE_ENV_NAME="prod"\n',
  ".azure/prod/config.json": "{}",
  "src/web/.keep": "",
};

const choices = [
  { value: "a", label: "A" },
  { value: "b", label: "B", selected: true },
];
const plainChoices = choices.map(({ value, label }) => ({ value, label }));

/** Calls to make in turn, by service: the method and its request. Bytes are text. */
const calls = {
  Project: [
    ["Get"],
    ["GetResolvedServices"],
    ...["custom", "custom.nested", "missing", "name"].map((path) => ["GetConfigSection", { path }]),
    ...["custom.list", "custom.text", "custom.nothing", "infra", "missing.key", "name.below"].map((path) => [
      "GetConfigValue",
      { path },
    ]),
    ["SetConfigValue", { path: "custom.new.key", value: [1, { a: true }] }],
    ["SetConfigValue", { path: "", value: 1 }],
    ["SetConfigSection", { path: "custom.nested", section: { off: false } }],
    ["UnsetConfig", { path: "custom.list" }],
    ["UnsetConfig", { path: "missing.key" }],
    ["GetConfigSection", { path: "custom" }],
    ["GetServiceConfigSection", { serviceName: "web", path: "extra" }],
    ["GetServiceConfigSection", { serviceName: "web", path: "" }],
    ["GetServiceConfigValue", { serviceName: "web", path: "language" }],
    ["GetServiceConfigValue", { serviceName: "web", path: "missing" }],
    ["GetServiceConfigValue", { serviceName: "missing", path: "host" }],
    ["GetServiceConfigValue", { serviceName: "", path: "host" }],
    ["SetServiceConfigValue", { serviceName: "web", path: "config.replicas", value: 3 }],
    ["SetServiceConfigValue", { serviceName: "missing", path: "a", value: 3 }],
    ["SetServiceConfigSection", { serviceName: "web", path: "more", section: { a: 1 } }],
    ["UnsetServiceConfig", { serviceName: "web", path: "extra" }],
    ["AddService", { service: { name: "api", host: "function", language: "js", relativePath: "src/api" } }],
    ["AddService"],
    ["Get"],
  ],
  Environment: [
    ["GetCurrent"],
    ["List"],
    ...["prod", "missing", ""].map((name) => ["Get", { name }]),
    ...["prod", "missing", ""].map((name) => ["GetValues", { name }]),
    ...["COLOUR", "MISSING", "AZD_NO_PROMPT_X", "LD_PRELOAD", ""].map((key) => ["GetValue", { key }]),
    ["SetValue", { key: "NEW", value: 'a "b" $c\n' }],
    ["SetValue", { envName: "prod", key: "NEW", value: "007" }],
    ["SetValue", { envName: "missing", key: "NEW", value: "1" }],
    ["SetValue", { key: "", value: "1" }],
    ["GetValue", { key: "NEW" }],
    ...["app", "app.size", "missing", ""].map((path) => ["GetConfig", { path }]),
    ...["app.name", "app.size", "missing"].map((path) => ["GetConfigString", { path }]),
    ...["app", "app.name", "missing"].map((path) => ["GetConfigSection", { path }]),
    ["SetConfig", { path: "app.tags", value: '["a",{"b":1}]' }],
    ["SetConfig", { path: "app.name.below", value: "1" }],
    ["SetConfig", { path: "app.bad", value: "not json" }],
    ["UnsetConfig", { path: "app.size" }],
    ["UnsetConfig", { path: "missing.key" }],
    ["GetConfig", { path: "app" }],
    ...["missing", "", "prod"].map((name) => ["Select", { name }]),
    ["GetCurrent"],
    ["GetValues"],
  ],
  UserConfig: [
    ["Set", { path: "tool.name", value: '"saw"' }],
    ["Set", { path: "tool.size", value: "2" }],
    ["Set", { path: "tool.bad", value: "not json" }],
    ...["tool", "tool.size", "missing"].map((path) => ["Get", { path }]),
    ...["tool.name", "tool.size", "missing"].map((path) => ["GetString", { path }]),
    ...["tool", "tool.name", "missing"].map((path) => ["GetSection", { path }]),
    ["Unset", { path: "tool.size" }],
    ["Unset", { path: "missing.key" }],
    ["Get", { path: "tool" }],
  ],
  Prompt: [
    ...[{ defaultValue: true }, { defaultValue: false }, {}].map((more) => [
      "Confirm",
      { options: { message: "Go on?", ...more } },
    ]),
    ...[{ defaultValue: "a" }, {}, { required: true }].map((more) => [
      "Prompt",
      { options: { message: "Name?", ...more } },
    ]),
    ...[{ selectedIndex: 0 }, { selectedIndex: 1 }, {}].map((more) => [
      "Select",
      { options: { message: "Which?", choices: plainChoices, ...more } },
    ]),
    ["MultiSelect", { options: { message: "Which?", choices } }],
    ["MultiSelect", { options: { message: "Which?", choices: plainChoices } }],
    ["Confirm"],
    ["Select"],
  ],
  Compose: [
    ["ListResources"],
    ["GetResource", { name: "cache" }],
    ["GetResource", { name: "missing" }],
    ["ListResourceTypes"],
    ["GetResourceType", { typeName: "db.redis" }],
    ["AddResource", { resource: { name: "store", type: "storage", config: '{"containers":["a"]}', uses: ["db"] } }],
    ["GetResource", { name: "store" }],
  ],
  Workflow: [
    ["Run"],
    ["Run", { workflow: { name: "w", steps: [{ command: { args: ["env", "new", "prod"] } }] } }],
    ["Run", { workflow: { name: "w", steps: [{ command: { args: ["env", "select", "missing"] } }] } }],
    ["Run", { workflow: { name: "w", steps: [{ command: { args: ["env", "select", "dev"] } }] } }],
  ],
  Telemetry: [["ReportUsage", { eventName: "used" }]],
};

export const hostCalls: { call: string; request: object }[] = Object.entries(calls).flatMap(([service, list]) =>
  list.map(([method, request = {}]) => ({ call: `azdext.${service}Service/${method}`, request })),
);
