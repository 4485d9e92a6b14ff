import type { dynamic } from "@purvey/dynamic";
import { type Args, changed, matching, must, optional, text, validate } from "../common/inputs.ts";

/** Where to connect. It is stored in state, so it holds no credentials. */
export interface Connection {
  host: string;
  /** Defaults to 22. */
  port?: number;
  user: string;
  /**
   * The host's public key or its `SHA256:` fingerprint, or `first-use` to trust the key that the resource meets first
   * and no other afterwards. Without it, the key must be in `known_hosts`.
   */
  hostKey?: string;
  /** The namespace of the settings that hold the credentials. Defaults to `ssh`. */
  credentials?: string;
}

export type ConnectionArgs = Args<Connection>;

/** The part of a resource's properties that says where it is. */
export interface Remote {
  connection: Connection;
  /** The key that the host showed, which `first-use` holds it to. */
  hostFingerprint?: string;
}

const rules = {
  host: matching(/^[\w.:%-]+$/, "a host name or an address, without a user or brackets"),
  port: optional(must("a number from 1 to 65535", (port) => Number.isInteger(port) && isPort(Number(port)))),
  user: text,
  hostKey: optional(
    matching(
      /^\s*(first-use\s*$|SHA256:[\w+/]{43}=?\s*$|[\w-]+\s+AAAA)/,
      'a public key, a SHA256: fingerprint or "first-use"',
    ),
  ),
  credentials: optional(matching(/^[^:]+$/, "the namespace of some settings")),
};

function isPort(port: number): boolean {
  return port >= 1 && port <= 65535;
}

export function checkConnection(connection: unknown): dynamic.CheckFailure[] {
  return validate(connection, rules, "connection");
}

/** Another key or other credentials lead to the same place. */
export function hasMoved(olds: Remote, news: Remote): boolean {
  return (
    changed({ port: 22, ...olds.connection }, { port: 22, ...news.connection }, ["host", "port", "user"]).length > 0
  );
}

export function addressOf({ host, port = 22, user }: Connection): string {
  return `${user}@${host.includes(":") ? `[${host}]` : host}:${port}`;
}
