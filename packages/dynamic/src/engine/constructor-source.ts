import type { AnyNode, ClassBody, FunctionExpression } from "acorn";
import { findNodeAt, fullAncestor } from "acorn-walk";
import type { ResourceClass } from "../program/declaration.ts";
import { DynamicResource, PulumiResource } from "../program/dynamic-resource.ts";
import type { ResourceProvider } from "../program/provider.ts";
import { boundNames, parseFunction } from "./function-source.ts";

const trees = new WeakMap<object, ClassBody | undefined>();
const fixed = new WeakMap<object, boolean>();
const effects = new WeakMap<object, AnyNode[] | undefined>();

/** Whether the class's source shows that every instance gets the same provider, whatever its arguments. */
export function hasFixedProvider(resourceClass: ResourceClass): boolean {
  return remembered(fixed, resourceClass, () => {
    const base = Object.getPrototypeOf(resourceClass);
    return isOurs(base) ? passesFixedProvider(resourceClass) : base !== null && hasFixedProvider(base);
  });
}

/**
 * Whether the source shows that constructing the class as far as `super(…)` changes nothing that the program could
 * notice, such as a counter. It may make a provider of the same class as `provider`, if that changes nothing either.
 */
export function constructsQuietly(resourceClass: ResourceClass, provider: ResourceProvider): boolean {
  const makesProvider = (node: AnyNode): boolean =>
    node.type === "NewExpression" &&
    lastNameOf(node.callee) === provider.constructor?.name &&
    chainOf(provider.constructor).every((link) => effectsIn(link, "whole")?.length === 0);
  return chainOf(resourceClass).every((link) => effectsIn(link, "untilSuper")?.every(makesProvider));
}

function remembered<T>(answers: WeakMap<object, T>, code: object, find: () => T): T {
  if (!answers.has(code)) answers.set(code, find());
  return answers.get(code) as T;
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

function bodyOf(code: object): ClassBody | undefined {
  return remembered(trees, code, () => {
    const tree = parseFunction(code);
    return tree?.type === "ClassExpression" ? tree.body : undefined;
  });
}

function constructorIn(body: ClassBody | undefined): FunctionExpression | undefined {
  const method = body?.body.find((member) => member.type === "MethodDefinition" && member.kind === "constructor");
  return method?.type === "MethodDefinition" ? method.value : undefined;
}

/** Whether the constructor starts with `super(name, …)` or `super(new Name(), …)`, and that name is no parameter. */
function passesFixedProvider(resourceClass: ResourceClass): boolean {
  const method = constructorIn(bodyOf(resourceClass));
  if (!method) return false;
  const first = method.body.body.find(({ type }) => type !== "EmptyStatement");
  const call = first?.type === "ExpressionStatement" ? first.expression : undefined;
  if (call?.type !== "CallExpression" || call.callee.type !== "Super") return false;
  const [given] = call.arguments;
  const root = rootOf(given?.type === "NewExpression" && given.arguments.length === 0 ? given.callee : given);
  return root !== undefined && !["arguments", ...method.params.flatMap(boundNames)].includes(root);
}

/** What may change something while the class constructs an instance. Undefined for code that is no class. */
function effectsIn(code: object, extent: "whole" | "untilSuper"): AnyNode[] | undefined {
  return remembered(effects, code, () => {
    const body = bodyOf(code);
    if (!body) return undefined;
    const method = constructorIn(body);
    const [params, statements] = [method?.params ?? [], method?.body.body ?? []];
    const lastSuper = statements.findLastIndex((statement) => findNodeAt(statement, undefined, undefined, "Super"));
    const fields = body.body.filter((member) => member.type === "PropertyDefinition" && !member.static);
    const parts = extent === "whole" ? [...statements, ...fields] : statements.slice(0, lastSuper + 1);
    const parameters = params.flatMap(boundNames);
    const found: AnyNode[] = [];
    for (const part of [...params, ...parts]) {
      fullAncestor(part, (node, _state, ancestors) => {
        // A function's body does not run, since nothing is called.
        if (mayChange(node, parameters) && !ancestors.some((above) => "params" in above)) found.push(node);
      });
    }
    return found;
  });
}

function mayChange(node: AnyNode, parameters: readonly string[]): boolean {
  switch (node.type) {
    case "CallExpression":
      return node.callee.type !== "Super";
    case "AssignmentExpression":
      return node.left.type === "MemberExpression"
        ? node.left.object.type !== "ThisExpression"
        : !(node.left.type === "Identifier" && parameters.includes(node.left.name));
    case "UnaryExpression":
      return node.operator === "delete";
    case "ForInStatement":
    case "ForOfStatement":
    case "ImportExpression":
    case "NewExpression":
    case "TaggedTemplateExpression":
    case "UpdateExpression":
      return true;
    default:
      return false;
  }
}

/** The `a` of `a.b.c`, also in a compiler's `(0, a.b)`. */
function rootOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === "MemberExpression" && !node.computed) return rootOf(node.object);
  if (node?.type === "SequenceExpression") return rootOf(node.expressions.at(-1));
  return node?.type === "Identifier" ? node.name : undefined;
}

/** The `c` of `a.b.c`, likewise. */
function lastNameOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === "MemberExpression" && !node.computed) return lastNameOf(node.property);
  if (node?.type === "SequenceExpression") return lastNameOf(node.expressions.at(-1));
  return node?.type === "Identifier" ? node.name : undefined;
}
