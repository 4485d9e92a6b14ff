export interface Figure {
  value: number;
  unit: string;
}

export type Target = { atMost: number } | { atLeast: number };

/** Prints one figure divided by another, and whether that meets its target. */
export function reportRatio(title: string, ours: number, baseline: number, unit: string, target?: Target): void {
  report(title, { value: ours / baseline, unit: `times (${format(ours)} / ${format(baseline)} ${unit})` }, target);
}

export function report(title: string, { value, unit }: Figure, target?: Target): void {
  console.log(`\n${title}: ${format(value)} ${unit}${target ? `; ${verdict(value, target)}` : ""}`);
}

function verdict(value: number, target: Target): string {
  const [isMet, bound] =
    "atMost" in target
      ? [value <= target.atMost, `at most ${target.atMost}`]
      : [value >= target.atLeast, `at least ${target.atLeast}`];
  return `target ${bound}: ${isMet ? "met" : "MISSED"}`;
}

function format(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: value < 20 ? 2 : 0 });
}
