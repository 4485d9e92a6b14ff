import { dirname } from "node:path";
import { PurveyError } from "@purvey/base";
import { createPathsMatcher, getTsconfig } from "get-tsconfig";
import { findFile } from "./resolve.ts";

/** The file that `paths` or `baseUrl` in the importer's nearest tsconfig.json gives for a bare specifier. */
export function findAliasedFile(specifier: string, importer: string): string | undefined {
  let candidates: string[];
  try {
    const tsconfig = getTsconfig(dirname(importer));
    candidates = (tsconfig && createPathsMatcher(tsconfig)?.(specifier)) ?? [];
  } catch (cause) {
    const message = `"${specifier}" is not an installed package, and tsconfig.json cannot be read for its paths: ${PurveyError.from(cause).message}`;
    throw new PurveyError("invalid_tsconfig", message, {
      suggestion: "Install the project's packages, or correct tsconfig.json.",
    });
  }
  return candidates.map(findFile).find((file) => file !== undefined);
}
