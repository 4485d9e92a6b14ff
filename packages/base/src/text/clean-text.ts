// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job

const suspect = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;
const unwanted = new RegExp(
  [
    // A control sequence: colours, cursor movement, erasing.
    /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/,
    // A control string: titles, links, the clipboard. One that never ends loses only its start, so it hides no text.
    /(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x90-\x9f\n]*(?:\x07|\x1b\\|\x9c)/,
    /\x1b[ -/]*[0-~]/,
    // What is left, with the marks that reorder a line.
    suspect,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Text with nothing in it that a terminal would obey, but for tabs and line feeds. */
export function cleanText(text: string): string {
  return suspect.test(text) ? text.replace(/\r\n?/g, "\n").replace(unwanted, "") : text;
}

/** JSON text of the same meaning, with escapes for the controls that JSON lets stand and some terminals obey. */
export function cleanJson(json: string): string {
  return json.replace(new RegExp(suspect, "g"), (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
