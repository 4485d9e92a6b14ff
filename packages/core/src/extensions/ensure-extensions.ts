import { PurveyError } from "@purvey/base";
import type { Context } from "../context.ts";
import { sameId } from "./extension.ts";
import { listExtensions } from "./list-extensions.ts";
import { satisfies } from "./version-constraint.ts";

/** What a command needs from extensions. */
export interface ExtensionNeeds {
  /** `requiredVersions.extensions`: ids, each with its version constraint if it has one. */
  required: Record<string, string | undefined>;
  /** The names of provisioning providers. */
  providers: string[];
  /** The hosts of services. */
  hosts: string[];
}

export async function ensureExtensions(context: Context, needs: ExtensionNeeds): Promise<void> {
  const extensions = listExtensions(context);
  for (const [id, constraint] of Object.entries(needs.required)) {
    const extension = extensions.find((candidate) => sameId(candidate.id, id));
    if (extension && satisfies(extension.version, constraint)) continue;
    throw new PurveyError("extension_required", `The project requires the extension "${id}" ${constraint ?? ""}.`, {
      suggestion: `Run "purvey extension install ${id}".`,
    });
  }
}
