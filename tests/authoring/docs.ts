import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@purvey/test-support";

/** A page's code blocks in order, each with the line of text before it. */
export function blocksOf(page) {
  const text = readFileSync(join(repositoryRoot, page), "utf8");
  return [...text.matchAll(/(?<=^([^\n]*)\n\n)```(\w+)[^\n]*\n(.*?)^```/gms)].map(([, lead, language, code]) => ({
    lead,
    language,
    code,
  }));
}

/** The one block that has this text. */
export function blockWith(page, text) {
  const blocks = blocksOf(page).filter(({ code }) => code.includes(text));
  if (blocks.length !== 1) throw new Error(`${page} has ${blocks.length} code blocks with ${text}.`);
  return blocks[0].code;
}
