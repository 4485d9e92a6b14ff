import { listOf, PurveyError } from "@purvey/base";
import { azdDotenvKeyProblem, azdDotenvProblem } from "@purvey/base/variables";
import type { Exchange } from "../runtime/registration.ts";
import { annotate } from "./annotate.ts";
import type { EncodedOutput, WireOutput } from "./outputs.ts";
import type { ProvisioningContext, ProvisioningOptions } from "./provider.ts";

/**
 * Returns the outputs that belong in a reply. Purvey gets the secrets through the session instead. The user is told
 * of every output that will not be in `.env`.
 */
export async function deliverOutputs(
  outputs: readonly EncodedOutput[],
  { options, environment, warn }: ProvisioningContext<unknown>,
  exchange: Exchange,
): Promise<Record<string, WireOutput>> {
  const { session } = exchange;
  const allowed = secretsToStore(options);
  const isStored = ({ name, secret }: EncodedOutput): boolean => !secret || secret.store || allowed.includes(name);
  // azd has no call that removes a key.
  const staleNote = (names: string[]): string => {
    const stale = session ? [] : names.filter((name) => Object.hasOwn(environment.values, name));
    return stale.length > 0 ? ` An older value of ${listOf(stale)} is still there.` : "";
  };

  const usable = outputs.filter((output) => {
    const { name, value } = output;
    const keyProblem = azdDotenvKeyProblem(name);
    const problem = keyProblem ?? (session || !isStored(output) ? undefined : azdDotenvProblem(name, value));
    if (!problem) return true;
    const suggestion = keyProblem ? "Name it with letters, digits and _." : "Encode the value, for example as base64.";
    warn(`The output "${name}" is not stored in .env: ${problem}.${staleNote([name])}`, suggestion);
    return false;
  });

  const unstored = usable.filter((output) => !isStored(output)).map(({ name }) => name);
  if (unstored.length > 0) {
    const [subject, pronoun] = unstored.length > 1 ? ["outputs", "them"] : ["output", "it"];
    warn(
      `The secret ${subject} ${listOf(unstored)} ${unstored.length > 1 ? "are" : "is"} not stored in .env.${staleNote(unstored)}`,
      `To store ${pronoun} anyway, set ${settingOf(options)}: [${[...allowed, ...unstored].join(", ")}] in azure.yaml.`,
    );
  }

  if (session) {
    const secrets = usable.filter(({ secret }) => secret);
    const secretOutputs = secrets.map((output) => ({
      name: output.name,
      value: output.value,
      stored: isStored(output),
    }));
    await annotate(session, exchange.id, "secretOutputs", secretOutputs);
  }
  const inReply = usable.filter((output) => (session ? !output.secret : isStored(output)));
  // azd would encode an object or an array as JSON a second time.
  const typeFor = (type: WireOutput["type"]) => (!session && (type === "object" || type === "array") ? "string" : type);
  return Object.fromEntries(inReply.map(({ name, type, value }) => [name, { type: typeFor(type), value }]));
}

/** The user's `storeSecrets`. Throws `invalid_config` unless it is a list of names. */
export function secretsToStore(options: ProvisioningOptions): string[] {
  const names = options.config.storeSecrets ?? [];
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  throw new PurveyError("invalid_config", `${settingOf(options)} in azure.yaml is not a list of output names.`, {
    suggestion: "Write it as storeSecrets: [NAME].",
    category: "validation",
  });
}

function settingOf(options: ProvisioningOptions): string {
  return `${configPathOf(options)}.storeSecrets`;
}

/** Where a layer's `config` is in azure.yaml. */
export function configPathOf({ name }: ProvisioningOptions): string {
  return name ? `infra.layers[${name}].config` : "infra.config";
}
