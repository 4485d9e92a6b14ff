/** Waits before try number `attempt` + 1: longer each time, up to about 50 ms, and out of step with other waiters. */
export function pause(attempt: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(2 ** attempt, 50) * (0.5 + Math.random())));
}
