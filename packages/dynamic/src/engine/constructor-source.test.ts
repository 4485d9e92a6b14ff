import { expect, it } from "vitest";
import { DynamicResource } from "../program/dynamic-resource.ts";
import { constructsQuietly, hasFixedProvider } from "./constructor-source.ts";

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
  ["(name, { login, ...props }) { if (login) super(a, name, props); else super(b, name, { ...props }); }", true],
  ["(name, props, options) { options ??= {}; super(providers[props.region], name, props); register(this); }", true],
  ["(name, { region }) { const kind = region ? a : b; super(kind, name, { later: () => count++ }); }", true],
  ["(name, { region }) { super(new (0, _file.Provider)(region), name, {}); }", true],
  ["(name, { region }) { super(new Other(region), name, {}); }", false],
  ["(name) { super(a, name + count++, {}); }", false],
  ["(name) { count += 1; super(a, name, {}); }", false],
  ["(name) { const all = seen; all.last = name; super(a, name, {}); }", false],
  ["(name) { for (last of names); super(a, name, {}); }", false],
  ["(name) { delete free[name]; super(a, name, {}); }", false],
  ["(name, port = nextPort()) { super(a, name, { port }); }", false],
  ["(name) { if (name) super(a, name, {}); else super(b, tag`x`, {}); }", false],
])("tells whether the constructor %j changes nothing before super, also in a subclass", (text, expected) => {
  const made = new Function("Base", `return class extends Base { constructor${text} }`)(DynamicResource);
  const provider = new (class Provider {})() as never;
  const verdicts = [made, class extends made {}].map((link) => constructsQuietly(link, provider));
  expect(verdicts).toEqual([expected, expected]);
});

it.each([
  ["class Provider { retries = 3; constructor(region) { this.region = region; } create() { count++; } }", true],
  ["class Provider { constructor() { this.client = connect(); } }", false],
  ["class Provider { serial = count++; }", false],
  ["class Provider extends class { constructor() { count++; } } {}", false],
  ["function Provider() {}", false],
])("tells whether making the provider %j changes nothing", (text, expected) => {
  const [Provider, made] = new Function(
    "Base",
    `return [${text}, class extends Base { constructor(name) { super(new Provider(name), name, {}); } }]`,
  )(DynamicResource);
  expect(constructsQuietly(made, Object.create(Provider.prototype))).toBe(expected);
});
