import type { Step, StepOutcome } from "@purvey/core";

/** A way of showing steps. All text that it is given is clean and masked. */
export interface Progress {
  start(step: Step, title: string): void;
  progress(step: Step, message: string): void;
  finish(step: Step, outcome: StepOutcome, note: string | undefined): void;
  /** Leaves the cursor visible at the start of an empty line, with all that has happened written above it. */
  clear(): void;
}

/** `0.4s`, `12s`, `3m 05s`, `1h 02m`. */
export function formatElapsed(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const twoDigits = (count: number): string => String(count % 60).padStart(2, "0");
  if (seconds < 10) return `${(Math.floor(ms / 100) / 10).toFixed(1)}s`;
  if (minutes < 1) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${twoDigits(seconds)}s` : `${Math.floor(minutes / 60)}h ${twoDigits(minutes)}m`;
}

/** Milliseconds on a clock that never goes back. The global `performance` would load a module first. */
export function now(): number {
  return process.uptime() * 1000;
}
