export { cleanText } from "@purvey/base/text";

/** Clean text as a single line, for a place that has room for no more. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n]+/g, " ");
}
