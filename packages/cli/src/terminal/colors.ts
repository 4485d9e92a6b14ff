export type ColorName = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";
export type Colors = Readonly<Record<ColorName, (text: string) => string>>;

const codes: Record<ColorName, number> = {
  bold: 1,
  dim: 2,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
};
const firstMark = 0xfdd0;
const endMark = "\ufdef";
const marks = /[\ufdd0-\ufdef]/g;

/**
 * Colours are marked with code points that Unicode reserves for a program's inner use, and become escapes only as a
 * line is written. So a line can mix our colours with untrusted text and still have every escape in it removed.
 */
export const colors = Object.fromEntries(
  Object.keys(codes).map((name, index) => [
    name,
    (text: string) => String.fromCharCode(firstMark + index) + text + endMark,
  ]),
) as Colors;

export function withoutColors(text: string): string {
  return text.replace(marks, "");
}

/** Turns the marks into escapes. No colour outlasts the text. */
export function paint(text: string): string {
  const open: string[] = [];
  const painted = text.replace(marks, (mark) => {
    const code = Object.values(codes)[mark.charCodeAt(0) - firstMark];
    if (code === undefined) open.pop();
    else open.push(`\x1b[${code}m`);
    return code === undefined ? `\x1b[0m${open.slice(-4).join("")}` : `\x1b[${code}m`;
  });
  return open.length > 0 ? `${painted}\x1b[0m` : painted;
}
