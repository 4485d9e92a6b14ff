import { isRecord } from "@purvey/base";
import type { Encryption } from "@purvey/base/secrets";
import { type Properties, parseUrn, type StackName } from "../values/index.ts";

/** How to find a record's provider once the program stops declaring it. Rewritten by every run and never diffed. */
export interface Locator {
  className: string;
  /** A path from the project's folder that starts with a dot, or a package's name. */
  module?: string;
  /** Whether the provider had a `delete` method. */
  deletes: boolean;
  /** Whether constructing the class with the stored inputs gave the same provider. */
  rebuildable?: boolean;
  /** It was declared within an `apply` callback, which a preview may not be able to run. */
  isInCallback?: boolean;
}

/** The keys of a large component's descendants. All that depend on them share the one list, in memory and in files. */
export type Group = readonly number[];

/** Never changed in place. Other records refer to it by `key`: while a replacement lasts, a URN has several records. */
export interface ResourceRecord {
  readonly key: number;
  readonly urn: string;
  readonly kind: "managed" | "external" | "component";
  /** Absent for a component, and until a create has finished. */
  readonly id?: string;
  readonly inputs: Properties;
  readonly outputs: Properties;
  readonly parent?: number;
  /** What must outlive it, other than `parent` and `deletedWith`. */
  readonly dependencies?: readonly number[];
  /** More that must outlive it. */
  readonly groups?: readonly Group[];
  /** Which of the `dependencies` fed each input. */
  readonly propertyDependencies?: Readonly<Record<string, readonly number[]>>;
  /** The same for each part of an input. Only if one of the next two has a path that leads into an input. */
  readonly pathDependencies?: readonly { path: readonly string[]; keys: readonly number[] }[];
  /** A delete-before-replace may need these two before the program has declared the resource. */
  readonly ignoreChanges?: readonly string[];
  readonly replaceOnChanges?: readonly string[];
  readonly deletedWith?: number;
  readonly protect?: boolean;
  readonly retainOnDelete?: boolean;
  readonly importId?: string;
  /** Why its last create or update only partly succeeded. */
  readonly initErrors?: readonly string[];
  /** A provider call that began and is not known to have ended, or the `read` that an adopted resource needs. */
  readonly pending?: "create" | "update" | "delete" | "read";
  /** Replaced, and waiting to be deleted. */
  readonly condemned?: boolean;
  /** Deleted ahead of a replacement that does not exist yet. */
  readonly pendingReplacement?: boolean;
  readonly locator?: Locator;
}

/** The names stay as they were when the first resource was recorded, so that a rename changes no URN. */
export interface StackRecord extends StackName {
  /** The program's exports. */
  outputs: Properties;
  /** The exports that have the name of a setting which the program asked for and nobody had set. */
  notSettings?: string[];
  encryption?: Encryption;
}

export interface StateContent {
  stack: StackRecord;
  records: ResourceRecord[];
}

/** The keys of every record that must outlive this one. */
export function keysUsedBy(record: ResourceRecord): number[] {
  return [...keysNamedBy(record), ...(record.groups?.flat() ?? [])];
}

/** The same without its groups. Work on all records must use this, and take each group once. */
export function keysNamedBy({ dependencies = [], parent, deletedWith }: ResourceRecord): number[] {
  return [...dependencies, parent, deletedWith].filter((key) => key !== undefined);
}

/** Whether any of these keys is among its dependencies, those in groups included. */
export function dependsOnAny({ dependencies = [], groups = [] }: ResourceRecord, keys: ReadonlySet<unknown>): boolean {
  return keys.size > 0 && [dependencies, ...groups].some((list) => list.some((key) => keys.has(key)));
}

export function groupsOf(records: readonly ResourceRecord[]): Set<Group> {
  return new Set(records.flatMap(({ groups = [] }) => groups));
}

/** A create in doubt, given its id. Until it is read, the inputs are the best guess at what `delete` will want. */
export function adopted(doubtful: ResourceRecord, id: string | undefined): ResourceRecord {
  return { ...doubtful, id, outputs: doubtful.inputs, pending: "read" };
}

export function nameOf(record: Pick<ResourceRecord, "urn">): string {
  return parseUrn(record.urn)?.name ?? record.urn;
}

/** The class's name, or else the end of the type token. */
export function typeOf(record: ResourceRecord): string {
  return record.locator?.className || (parseUrn(record.urn)?.types.split(":").pop() ?? "Resource");
}

/** `Bucket "logs"`. */
export function labelOf(record: ResourceRecord): string {
  return `${typeOf(record)} "${nameOf(record)}"`;
}

type Test = (value: unknown) => boolean;

const isKey: Test = (value) => Number.isSafeInteger(value);
const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
/** scrypt takes a power of two, and the largest here needs 128 MiB. */
const isCost: Test = (value) =>
  typeof value === "number" && Number.isInteger(Math.log2(value)) && value >= 2 && value <= 2 ** 17;
export const isKeyList: Test = (value) => Array.isArray(value) && value.every(isKey);
const isTextList: Test = (value) => Array.isArray(value) && value.every(isText);
const isPathDependency: Test = (value) =>
  isRecord(value) && isTextList(value.path) && (value.path as string[]).length > 0 && isKeyList(value.keys);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const oneOf =
  (...allowed: unknown[]): Test =>
  (value) =>
    allowed.includes(value);

const recordFields = Object.entries({
  key: isKey,
  urn: (value) => typeof value === "string" && value.startsWith("urn:pulumi:"),
  kind: oneOf("managed", "external", "component"),
  id: optional(isText),
  inputs: isRecord,
  outputs: isRecord,
  parent: optional(isKey),
  dependencies: optional(isKeyList),
  groups: optional((value) => Array.isArray(value) && value.every(Array.isArray)),
  propertyDependencies: optional((value) => isRecord(value) && Object.values(value).every(isKeyList)),
  pathDependencies: optional((value) => Array.isArray(value) && value.every(isPathDependency)),
  ignoreChanges: optional(isTextList),
  replaceOnChanges: optional(isTextList),
  deletedWith: optional(isKey),
  protect: optional(isFlag),
  retainOnDelete: optional(isFlag),
  importId: optional(isText),
  initErrors: optional(isTextList),
  pending: oneOf(undefined, "create", "update", "delete", "read"),
  condemned: optional(isFlag),
  pendingReplacement: optional(isFlag),
  locator: optional(
    (value) => isRecord(value) && isText(value.className) && isFlag(value.deletes) && optional(isText)(value.module),
  ),
} satisfies Record<keyof ResourceRecord, Test>);

/** The first field of a supposed record that is missing or has the wrong type. */
export function invalidField(value: unknown): string | undefined {
  if (!isRecord(value)) return "key";
  if (value.id === undefined && value.kind !== "component" && value.pending !== "create") return "id";
  return recordFields.find((field) => !field[1](value[field[0]]))?.[0];
}

export function isStackRecord(value: unknown): value is StackRecord {
  if (!isRecord(value) || !isText(value.stack) || !isText(value.project) || !isRecord(value.outputs)) return false;
  const { encryption, notSettings = [], lineage = "", serial = 0 } = value;
  if (!isText(lineage) || !isKey(serial)) return false;
  if (!Array.isArray(notSettings) || !notSettings.every(isText)) return false;
  if (encryption === undefined) return true;
  return isRecord(encryption) && isText(encryption.salt) && isText(encryption.check) && isCost(encryption.cost);
}
