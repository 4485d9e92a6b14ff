import type { Resource, State, StateModule } from "./formats.ts";

/** The resources and data sources of every module. */
export function resourcesOf(state: State | undefined): Resource[] {
  const within = ({ resources = [], child_modules = [] }: StateModule): Resource[] => [
    ...resources,
    ...child_modules.flatMap(within),
  ];
  return within(state?.values?.root_module ?? {});
}

/** Azure's id for an Azure resource, as azd gives, and the address of any other. */
export function resourceIds(state: State | undefined): string[] {
  return resourcesOf(state)
    .filter(({ mode }) => mode === "managed")
    .map(({ address, values }) => [values?.id, values?.resource_id].find(isAzureId) ?? address);
}

function isAzureId(value: unknown): value is string {
  return typeof value === "string" && value.startsWith("/subscriptions/");
}
