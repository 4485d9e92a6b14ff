import type { Runtime } from "./runtime.ts";

/** Text that must reach the user under azd, which has no message for it. */
export class AzdNotices {
  readonly #runtime: Runtime;
  readonly #progress: (message: string) => void;

  constructor(runtime: Runtime, progress: (message: string) => void) {
    this.#runtime = runtime;
    this.#progress = progress;
  }

  show(lines: readonly string[]): void {
    const text = lines.join("\n");
    if (!this.#runtime.terminal(`${text}\n`)) this.#progress(text);
  }

  async flush(): Promise<void> {}
}

export function warningLines(message: string, suggestion: string | undefined): string[] {
  return [`Warning: ${message}`, ...(suggestion ? [`  ${suggestion}`] : [])];
}
