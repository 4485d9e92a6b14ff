export interface StackName {
  stack: string;
  project: string;
}

export interface UrnParts extends StackName {
  /** The types of the ancestors and of the resource itself, joined by `$`. */
  types: string;
  name: string;
}

export function formatUrn({ stack, project, types, name }: UrnParts): string {
  return `urn:pulumi:${stack}::${project}::${types}::${name}`;
}

export function parseUrn(urn: string): UrnParts | undefined {
  const [whole, stack = "", project = "", types = "", name = ""] =
    /^urn:pulumi:(.*?)::(.*?)::(.*?)::(.*)$/s.exec(urn) ?? [];
  return whole === undefined ? undefined : { stack, project, types, name };
}

/** The URN of a resource under `parent`, which may be the root stack or absent. */
export function childUrn(
  { stack, project }: StackName,
  parent: string | undefined,
  type: string,
  name: string,
): string {
  const above = parent === undefined ? undefined : parseUrn(parent)?.types;
  const types = above === undefined || above === "pulumi:pulumi:Stack" ? type : `${above}$${type}`;
  return formatUrn({ stack, project, types, name });
}

/** Pulumi's type token for a dynamic resource. */
export function dynamicType(module?: string, type = "Resource"): string {
  return `pulumi-nodejs:dynamic${module ? `/${module}` : ""}:${type}`;
}
