import { didYouMean, PurveyError } from "@purvey/base";
import { type Extension, sameId } from "./extension.ts";

/** Throws `extension_not_installed`. */
export function findExtension(extensions: readonly Extension[], id: string): Extension {
  const extension = extensions.find((candidate) => sameId(candidate.id, id));
  if (extension) return extension;
  const nearest = didYouMean(
    id,
    extensions.map((candidate) => candidate.id),
  );
  throw new PurveyError("extension_not_installed", `The extension "${id}" is not installed.`, {
    suggestion: `${nearest}Install it with "purvey extension install", or run "purvey extension link" in its folder.`,
    category: "user",
  });
}
