import type { CallContext, EnvironmentContext } from "../call-context.ts";

/** Adds the current environment. If the host has none, that is an error only for code that reads it. */
export async function withEnvironment<T extends CallContext>(context: T): Promise<T & EnvironmentContext> {
  const [current] = await Promise.allSettled([context.client.environment.current()]);
  return {
    ...context,
    get environment() {
      if (current.status === "rejected") throw current.reason;
      return current.value;
    },
  };
}
