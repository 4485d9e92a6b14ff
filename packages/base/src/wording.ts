/** `1 layer`, `2 layers`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** `"a", "b" and "c"`. */
export function listOf(names: Iterable<string>, conjunction: "and" | "or" = "and"): string {
  const quoted = [...names].map((name) => `"${name}"`);
  const last = quoted.pop() ?? "";
  return quoted.length > 0 ? `${quoted.join(", ")} ${conjunction} ${last}` : last;
}

/** A question, with a trailing space, that offers the candidate nearest to a mistyped name. Empty if none is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  let nearest: string | undefined;
  let limit = Math.min(Math.max(2, Math.floor(name.length / 3)), name.length - 1);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance <= limit) [nearest, limit] = [candidate, distance - 1];
  }
  return nearest === undefined ? "" : `Did you mean "${nearest}"? `;
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const row = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const replaced = (above[column] ?? 0) + (from[line] === to[column] ? 0 : 1);
      row.push(Math.min(replaced, (above[column + 1] ?? 0) + 1, (row[column] ?? 0) + 1));
    }
    above = row;
  }
  return above[to.length] ?? 0;
}

/** The text, cut off with an ellipsis if it is longer than that. */
export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
