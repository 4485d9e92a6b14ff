import { createHash, createHmac } from "node:crypto";
import { PurveyError } from "@purvey/dynamic";
import type { Connection, Remote } from "./connection.ts";
import type { Settings } from "./settings.ts";

/** As `ssh-keygen -l` prints it. */
export function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash("sha256").update(key).digest("base64").replace("=", "")}`;
}

/** The fingerprints that the host may show. Undefined, which allows any, only on a first use. */
export function trustedFingerprints({ connection, hostFingerprint }: Remote, settings: Settings): string[] | undefined {
  const hostKey = connection.hostKey?.trim();
  if (hostKey === undefined) return knownFingerprints(settings.knownHosts(), connection);
  if (hostKey === "first-use") return hostFingerprint === undefined ? undefined : [hostFingerprint];
  if (hostKey.startsWith("SHA256:")) return [hostKey.replace("=", "")];
  return [fingerprintOf(Buffer.from(hostKey.split(/\s+/)[1] ?? "", "base64"))];
}

export function untrustedHost({ host }: Connection, shown: string, trusted: readonly string[]): PurveyError {
  const advice = `Compare it with "ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub" on the host. If it is right, set connection.hostKey to it and provision, or put the key in known_hosts.`;
  return trusted.length === 0
    ? new PurveyError("ssh_host_unknown", `The key of ${host} is not known. It is ${shown}.`, { suggestion: advice })
    : new PurveyError("ssh_host_changed", `The key of ${host} is ${shown}, not ${trusted.join(" or ")}.`, {
        suggestion: `The host was rebuilt, or another machine answers in its place. ${advice}`,
      });
}

/** Reads OpenSSH's known_hosts format, with hashed names, patterns and `@revoked`, but no certificate authorities. */
export function knownFingerprints(
  knownHosts: string,
  { host, port = 22 }: Pick<Connection, "host" | "port">,
): string[] {
  const name = (port === 22 ? host : `[${host}]:${port}`).toLowerCase();
  const known = new Set<string>();
  const revoked = new Set<string>();
  for (const line of knownHosts.split(/[\r\n]/)) {
    const [, marker, hosts, key] = /^\s*(?:(@\S+)\s+)?([^\s#@]\S*)\s+\S+\s+(\S+)/.exec(line) ?? [];
    if (!hosts || !key || !namesHost(hosts, name)) continue;
    const fingerprint = fingerprintOf(Buffer.from(key, "base64"));
    if (marker === undefined) known.add(fingerprint);
    else if (marker === "@revoked") revoked.add(fingerprint);
  }
  return [...known].filter((fingerprint) => !revoked.has(fingerprint));
}

function namesHost(hosts: string, name: string): boolean {
  if (hosts.startsWith("|1|")) {
    const [salt = "", digest] = hosts.slice(3).split("|");
    return createHmac("sha1", Buffer.from(salt, "base64")).update(name).digest("base64") === digest;
  }
  const matching = hosts.split(",").filter((pattern) => toRegExp(pattern.replace(/^!/, "")).test(name));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}

function toRegExp(pattern: string): RegExp {
  const escaped = pattern.replace(/[^\w*?]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("?", ".").replace(/\*+/g, ".*")}$`, "i");
}
