import type { AnyNode, Expression, FunctionExpression } from "acorn";
import { findNodeAt, simple } from "acorn-walk";
import type { ResourceClass } from "../program/declaration.ts";
import { DynamicResource, PulumiResource } from "../program/dynamic-resource.ts";
import type { ResourceProvider } from "../program/provider.ts";
import { boundNames, outerReferences, parseFunction } from "./function-source.ts";

/** Whether the class's source shows that every instance gets the same provider, whatever its arguments. */
export const hasFixedProvider: (resourceClass: ResourceClass) => boolean = remembering((resourceClass) => {
  const base = Object.getPrototypeOf(resourceClass);
  return isOurs(base) ? passesFixedProvider(resourceClass) : base !== null && hasFixedProvider(base);
});

/**
 * Whether the source shows that, as far as `super(…)`, the class uses nothing outside itself but the providers that it
 * names there. Constructing it then changes none of the program's variables.
 */
export function isSelfContained(resourceClass: ResourceClass, { constructor: maker }: ResourceProvider): boolean {
  const isHarmless = (name: string | undefined): boolean =>
    name === maker?.name && chainOf(maker).every(onlySetsFields);
  return chainOf(resourceClass).every((link) => providersMadeBy(link)?.every(isHarmless));
}

function remembering<Code extends object, T>(find: (code: Code) => T): (code: Code) => T {
  const answers = new WeakMap<Code, T>();
  return (code) => {
    if (!answers.has(code)) answers.set(code, find(code));
    return answers.get(code) as T;
  };
}

function isOurs(base: unknown): boolean {
  return base === DynamicResource || base === PulumiResource;
}

/** A class and those of the user's that it extends. */
function chainOf(link: object): object[] {
  return typeof link !== "function" || link === Function.prototype || isOurs(link)
    ? []
    : [link, ...chainOf(Object.getPrototypeOf(link))];
}

/** The code that a class runs for a new instance. Undefined for a function that is no class. */
function parseClass(code: object): { method: FunctionExpression | undefined; initializers: Expression[] } | undefined {
  const tree = parseFunction(code);
  if (tree?.type !== "ClassExpression") return undefined;
  const members = tree.body.body;
  const method = members.find((member) => member.type === "MethodDefinition" && member.kind === "constructor");
  return {
    method: method?.type === "MethodDefinition" ? method.value : undefined,
    initializers: members.flatMap((one) => (one.type === "PropertyDefinition" && !one.static && one.value) || []),
  };
}

/** Whether the constructor starts with `super(name, …)` or `super(new Name(), …)`, and that name is no parameter. */
function passesFixedProvider(resourceClass: ResourceClass): boolean {
  const method = parseClass(resourceClass)?.method;
  if (!method) return false;
  const first = method.body.body.find(({ type }) => type !== "EmptyStatement");
  const call = first?.type === "ExpressionStatement" ? first.expression : undefined;
  if (call?.type !== "CallExpression" || call.callee.type !== "Super") return false;
  const [given] = call.arguments;
  const root = rootOf(given?.type === "NewExpression" && given.arguments.length === 0 ? given.callee : given);
  return root !== undefined && !["arguments", ...method.params.flatMap(boundNames)].includes(root);
}

/** The names of the providers' classes that a constructor uses `new` on. Undefined if it uses anything else outside. */
const providersMadeBy = remembering((resourceClass: object): (string | undefined)[] | undefined => {
  const parsed = parseClass(resourceClass);
  if (!parsed?.method) return parsed && [];
  const { method } = parsed;
  const statements = method.body.body;
  statements.length = statements.findLastIndex((statement) => contains(statement, "Super")) + 1;

  const made: (string | undefined)[] = [];
  const withoutProviders = (node: Expression): Expression => {
    const blank = { ...node, type: "Literal", value: null } as const;
    if (node.type === "ConditionalExpression")
      return { ...node, consequent: withoutProviders(node.consequent), alternate: withoutProviders(node.alternate) };
    if (node.type !== "NewExpression") return rootOf(node) === undefined ? node : blank;
    made.push(lastNameOf(node.callee));
    return { ...node, callee: withoutProviders(node.callee) };
  };
  if (isOurs(Object.getPrototypeOf(resourceClass))) {
    simple(method, {
      CallExpression({ callee, arguments: given }) {
        if (callee.type === "Super" && given[0] && given[0].type !== "SpreadElement")
          given[0] = withoutProviders(given[0]);
      },
    });
  }
  return staysInside(method) ? made : undefined;
});

const onlySetsFields = remembering((providerClass: object): boolean => {
  const parsed = parseClass(providerClass);
  return !!parsed && [parsed.method, ...parsed.initializers].every((part) => !part || staysInside(part));
});

/** Whether the code does no more than work on its own variables, call `super`, set its instance's fields and throw. */
function staysInside(code: AnyNode): boolean {
  // `new.target` leads to the class, which may count its instances.
  if (contains(code, "MetaProperty")) return false;
  return outerReferences(code).every(({ root, path, use }) =>
    root === "this"
      ? (use === "call" && path.length === 0) || (use === "write" && path.length === 1)
      : root === "undefined" || root === "Error",
  );
}

function contains(tree: AnyNode, type: AnyNode["type"]): boolean {
  return findNodeAt(tree, undefined, undefined, type) !== undefined;
}

/** The `a` of `a.b.c`, also in a compiler's `(0, a.b)`. */
function rootOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === "MemberExpression" && !node.computed) return rootOf(node.object);
  if (node?.type === "SequenceExpression" && node.expressions.slice(0, -1).every(({ type }) => type === "Literal"))
    return rootOf(node.expressions.at(-1));
  return node?.type === "Identifier" ? node.name : undefined;
}

/** The `c` of `a.b.c`, likewise. */
function lastNameOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === "MemberExpression" && !node.computed) return lastNameOf(node.property);
  if (node?.type === "SequenceExpression") return lastNameOf(node.expressions.at(-1));
  return node?.type === "Identifier" ? node.name : undefined;
}
