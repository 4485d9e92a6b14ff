import type { Resource } from "./resource.ts";

/** Pulumi's error for a failure that needs no stack trace. Here no error shows one. */
export class RunError extends Error {
  static isInstance(value: unknown): value is RunError {
    return value instanceof RunError;
  }
}

/** Pulumi's error for a failure that concerns one resource. */
export class ResourceError extends Error {
  readonly resource: Resource | undefined;
  readonly hideStack: boolean | undefined;

  constructor(message: string, resource: Resource | undefined, hideStack?: boolean) {
    super(message);
    this.resource = resource;
    this.hideStack = hideStack;
  }

  static isInstance(value: unknown): value is ResourceError {
    return value instanceof ResourceError;
  }
}
