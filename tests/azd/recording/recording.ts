import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Side } from "./grpc.ts";

export interface Status {
  code: number;
  details: string;
  /** `grpc-status-details-bin`, in base64. */
  detailsBin?: string;
}

/** Messages are protobuf JSON with bytes as text, `<project>` for the project's folder and `<id n>` for a random id. */
export type Step =
  | { stream: string; from: Side; message: object }
  | { stream: string; refused: Status }
  | { call: string; request: object; reply?: object; refused?: Status };

/** All that passed between a host and one process of an extension, in order. */
export interface Exchange {
  args: string[];
  variables: Record<string, string>;
  steps: Step[];
}

export const idFields: readonly string[] = ["requestId", "contextId"];

/** Whether the tests that have a peer are to write their recordings anew. */
export const isRecording: boolean = process.env.PURVEY_RECORD === "1";

const folder = join(import.meta.dirname, "..", "fixtures", "recordings");

export function loadRecording(name: string, projectPath: string): Exchange[] {
  const { exchanges } = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"), (_, value) =>
    typeof value === "string" ? value.replaceAll("<project>", projectPath) : value,
  );
  return exchanges;
}

/** Writes one step a line. Throws rather than keep anything that is particular to this machine or this run. */
export function saveRecording(name: string, projectPath: string, exchanges: readonly Exchange[]): void {
  const blocks = exchanges.map(({ args, variables, steps }) => {
    const ids = new Map<string, string>();
    const lines = steps.map((step) =>
      JSON.stringify(step, (key, value) => {
        if (typeof value !== "string") return value;
        if (key === "timestamp") return "1";
        if (!idFields.includes(key)) return value.replaceAll(projectPath, "<project>");
        const id = `${step.stream} ${value}`;
        if (!ids.has(id)) ids.set(id, `<id ${ids.size + 1}>`);
        return ids.get(id);
      }),
    );
    const heading = JSON.stringify({ args, variables }).slice(0, -1);
    return `  ${heading},"steps":[\n    ${lines.join(",\n    ")}\n  ]}`;
  });
  const text = `{"version":1,"exchanges":[\n${blocks.join(",\n")}\n]}\n`;
  const decoded = [...text.matchAll(/"detailsBin":"(.*?)"/g)].map(([, data]) => Buffer.from(data, "base64"));
  const leak = [dirname(projectPath), "127.0.0.1", "eyJ"].find((part) => `${text}${decoded.join()}`.includes(part));
  if (leak) throw new Error(`The recording "${name}" would hold "${leak}".`);
  const path = join(folder, `${name}.json`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
