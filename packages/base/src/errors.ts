/** Where a failure arose: in the program itself, in a remote service, or in a tool that it ran. */
export type ErrorOrigin = "local" | "service" | "tool";

/** azd's kinds of local failure. `local` stands for any other. */
export type ErrorCategory = "validation" | "auth" | "dependency" | "compatibility" | "user" | "internal" | "local";

export interface ErrorLink {
  url: string;
  title?: string;
}

/** The remote service that refused a request, and its HTTP status. */
export interface ServiceFailure {
  name?: string;
  statusCode?: number;
}

export interface PurveyErrorOptions extends ErrorOptions {
  /** What the reader can do about it. */
  suggestion?: string;
  links?: readonly ErrorLink[];
  /** Defaults to `service` when `service` is given, else to `local`. */
  origin?: ErrorOrigin;
  category?: ErrorCategory;
  service?: ServiceFailure;
}

// A process can hold several bundled copies of this class, such as an extension's and that of a program it loads.
const brand = Symbol.for("purvey.error");

/**
 * A failure written for whoever must act on it. The message says what happened and where, the suggestion says what to
 * do, and the code is what tests and scripts match. Everything but the cause survives the trip between processes.
 */
export class PurveyError extends Error {
  override readonly name: string = "PurveyError";
  readonly code: string;
  readonly suggestion: string | undefined;
  readonly links: readonly ErrorLink[];
  readonly origin: ErrorOrigin;
  readonly category: ErrorCategory;
  readonly service: ServiceFailure | undefined;

  constructor(code: string, message: string, options: PurveyErrorOptions = {}) {
    super(message, options);
    this.code = code;
    this.suggestion = options.suggestion;
    this.links = options.links ?? [];
    this.origin = options.origin ?? (options.service ? "service" : "local");
    this.category = options.category ?? "local";
    this.service = options.service;
    Object.defineProperty(this, brand, { value: true });
  }

  /** Like `instanceof`, but also true for an error made by another copy of this class. */
  static is(value: unknown, code?: string): value is PurveyError {
    return value instanceof Error && brand in value && (code === undefined || ("code" in value && value.code === code));
  }

  /** Any thrown value as a PurveyError. One that was not already gets the code `unexpected`. */
  static from(thrown: unknown): PurveyError {
    if (PurveyError.is(thrown)) return thrown;
    return new PurveyError("unexpected", messageOf(thrown), { cause: thrown });
  }

  /** The same failure under another message, for a caller that knows more about where it happened. */
  withMessage(message: string): PurveyError {
    const { suggestion, links, origin, category, service } = this;
    return new PurveyError(this.code, message, { suggestion, links, origin, category, service, cause: this });
  }
}

function messageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  if ("message" in thrown && typeof thrown.message === "string" && thrown.message) return thrown.message;
  if (thrown instanceof AggregateError && thrown.errors.length > 0) return thrown.errors.map(messageOf).join("; ");
  return thrown instanceof Error ? thrown.name : "An object that is not an Error was thrown.";
}
