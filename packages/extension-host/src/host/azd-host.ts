import { plural } from "@purvey/base";
import { cleanText } from "@purvey/base/text";
import type { Call } from "@purvey/protocol";
import { inBatches } from "@purvey/protocol/internal/batches";
import type { Runtime } from "../runtime/runtime.ts";
import { knownSecrets } from "../runtime/secret.ts";
import { AzdNotices } from "./azd-notices.ts";
import type { Abilities, Host, HostName, Reply, WireChange } from "./host.ts";

const maxChangeLines = 500;

/** A host with no `purvey.v1`. What it has no message for, the user gets as text. */
export class AzdHost implements Host {
  readonly name: HostName = "azd";
  readonly can: Abilities = {
    separateLayers: false,
    readLayers: false,
    askForParameters: false,
    removeKeys: false,
    maskSecrets: false,
    keepSecrets: false,
    keepFirstConfig: false,
    keepKeyOrder: false,
    storeAnyValue: false,
    takeJsonOutputs: false,
    failThrowingChecks: false,
    refuseUnknownRequests: false,
    skipUnsupportedPreviews: false,
  };
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  beginReply(call: Call): Reply {
    const notices = new AzdNotices(this.#runtime, call.allowsProgress ? call.progress : undefined);
    let allowsMessages = false;
    const unseen: { message: string; suggestion: string | undefined }[] = [];
    return {
      instructions: {},
      // azd prints progress as it comes, escapes and all. Taking one out may join the halves of a secret.
      progress: (message) => call.progress(knownSecrets.apply(cleanText(message))),
      inform: (message) => notices.inform(message),
      warn(message, suggestion) {
        // azd fails the deploy over a message with no text.
        if (!notices.warn(message, suggestion) && cleanText(message).trim()) unseen.push({ message, suggestion });
      },
      allowMessages() {
        allowsMessages = true;
      },
      async sendPreview(changes, summary) {
        const lines = await changeLines(changes);
        notices.show([...lines, ...(summary ? summary.split("\n") : lines.length > 0 ? [] : ["No changes."])]);
        return inBatches(changes).next().value;
      },
      async sendState(ids, drift) {
        const lines = await changeLines(drift);
        if (lines.length > 0) notices.show(["Changed since the last provision:", ...lines]);
        const [inReply = []] = inBatches(ids);
        if (inReply.length < ids.length)
          this.warn(`azd can list only ${inReply.length} of ${ids.length} resources.`, "");
        return inReply;
      },
      async sendSecrets() {},
      async sendDetails() {},
      async flush() {
        await notices.flush();
        if (allowsMessages && unseen.length > 0) call.attach({ messages: await warningMessages(unseen) });
      },
    };
  }

  async removeKeys(): Promise<void> {}

  close(): void {}
}

/** Deploy messages, which azd shows from 1.40 and passes over before that. */
async function warningMessages(warnings: readonly { message: string; suggestion?: string }[]): Promise<object[]> {
  const { ServiceEventMessageKind } = await import("@purvey/protocol/azdext/event");
  const messages = warnings.map(({ message, suggestion = "" }) => ({
    kind: ServiceEventMessageKind.WARNING,
    message: cleanText(message),
    suggestion: cleanText(suggestion),
  }));
  return inBatches(messages).next().value ?? [];
}

/** The changes as text, since azd itself shows only those to Azure resources. */
async function changeLines(changes: readonly WireChange[]): Promise<string[]> {
  const { textDiff } = await import("@purvey/base/text-diff");
  const real = changes.filter(({ changeType }) => changeType !== "NoChange");
  const lines: string[] = [];
  for (const [index, { changeType, resourceType, name, properties }] of real.entries()) {
    if (lines.length >= maxChangeLines) {
      return [...lines, `and ${plural(real.length - index, "more change")}, which purvey lists in full`];
    }
    lines.push(
      `${changeType.padEnd(7)} ${resourceType ? `${resourceType} ` : ""}${name}`,
      ...properties.flatMap((property) => {
        const [before, after] = [property.before, property.after].map((text) => text && knownSecrets.apply(text));
        const diff = textDiff(before, after)?.slice(0, maxChangeLines);
        if (!diff) return [propertyLine(property)];
        return [
          propertyLine({ ...property, before: undefined, after: undefined }),
          ...diff.map((line) => `          ${line}`),
        ];
      }),
    );
  }
  return lines;
}

function propertyLine({ path, before, after, forcesReplacement }: WireChange["properties"][number]): string {
  const sign = before === undefined ? "+" : after === undefined ? "-" : "~";
  const values = [before, after].filter((value) => value !== undefined).join(" => ");
  return `        ${values ? `${sign} ${path}: ${values}` : path}${forcesReplacement ? " (forces replacement)" : ""}`;
}
