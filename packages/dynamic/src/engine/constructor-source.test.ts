import { expect, it } from "vitest";
import { DynamicResource } from "../program/dynamic-resource.ts";
import { hasFixedProvider, isSelfContained } from "./constructor-source.ts";

it.each([
  ["(name) { super(provider, name, {}); }", true],
  ["(name) {\n// why\nsuper(new (0, _file.Provider)(), name, {}); }", true],
  ["(name, made = Date.now()) { /* why */ super(provider, name, {}); }", true],
  ["(name, p) { super(p, name, { code: 'constructor() { super(fixed, ' }); }", false],
  ["(name, p, made = Date.now()) { super(p, name, {}); /* constructor(name) { super(fixed, name) } */ }", false],
  ["(name, provider) { super(provider, name, {}); }", false],
  ["(name, { kinds }) { super(new kinds.Provider(), name, {}); }", false],
  ["(name) { const provider = {}; super(provider, name, {}); }", false],
  ["(name, region) { super(new Provider(region), name, {}); }", false],
  ["(name, region) { super(providers[region], name, {}); }", false],
  ["(name, isOld) { super(isOld ? a : b, name, {}); }", false],
])("judges the constructor %j, also in a subclass", (text, expected) => {
  const made = new Function("Base", `return class extends Base { constructor${text} }`)(DynamicResource);
  expect([hasFixedProvider(made), hasFixedProvider(class extends made {} as never)]).toEqual([expected, expected]);
});

it.each([
  ["(name, { login, ...props }) { if (login) super(a, name, props); else super(b, name, { key: undefined }); }", true],
  ["(name, { tags }) { if (!name) throw new Error('?'); super(tags ? a : b.c, name.trim(), {}); keep(this); }", true],
  ["(name, { region }) { let zone; zone = region ?? 'us'; super(new Provider(zone), name, {}); }", true],
  ["(name, { region }) { super(new Other(region), name, {}); }", false],
  ["(name) { super(new Provider(settings.region), name, {}); }", false],
  ["(name) { super(isOld ? a : b, name, {}); }", false],
  ["(name, { region }) { super(providers[region], name, {}); }", false],
  ["(name) { super((count++, a), name, {}); }", false],
  ["(name) { super(a, name + count++, {}); }", false],
  ["(name) { super(a, name + new.target.count++, {}); }", false],
  ["(name) { count = 1; super(a, name, {}); }", false],
  ["(name) { const [port] = ports; super(a, name, { port }); }", false],
  ["(name) { super(a, name, { port: new Provider().port }); }", false],
  ["(name, port = ports.next) { super(a, name, { port }); }", false],
  ["(name) { super(a, name, { get port() { return count++; } }); }", false],
])("tells whether the constructor %j keeps to itself before super, also in a subclass", (text, expected) => {
  const made = new Function("Base", `return class extends Base { constructor${text} }`)(DynamicResource);
  const provider = new (class Provider {})() as never;
  const verdicts = [made, class extends made {}].map((link) => isSelfContained(link, provider));
  expect(verdicts).toEqual([expected, expected]);
});

it.each([
  ["class Provider { retries = 3; constructor(region) { this.region = region; } create() { count++; } }", true],
  ["class Provider { constructor() { this.client = connect(); } }", false],
  ["class Provider { constructor() { this.connect(); } }", false],
  ["class Provider { zone = settings.zone; }", false],
  ["class Provider { serial = count++; }", false],
  ["class Provider extends class { constructor() { count++; } } {}", false],
  ["function Provider() {}", false],
])("tells whether making the provider %j only sets its fields", (text, expected) => {
  const [Provider, made] = new Function(
    "Base",
    `return [${text}, class extends Base { constructor(name) { super(new Provider(name), name, {}); } }]`,
  )(DynamicResource);
  expect(isSelfContained(made, Object.create(Provider.prototype))).toBe(expected);
});
