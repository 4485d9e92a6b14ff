import { type Run, Session } from "@purvey/core/internal/session";
import type { Invocation } from "../program/command.ts";

/** Runs `work` on the project and its environment. The extensions that it starts have gone by the time it settles. */
export function withRun<T>(
  { context, runCommand }: Invocation,
  { attach, mayCreate }: { attach?: string; mayCreate?: boolean },
  work: (run: Run, session: Session) => Promise<T>,
): Promise<T> {
  return Session.use(context, { runCommand, attach }, async (session) =>
    work(await session.startRun({ mayCreate }), session),
  );
}
