import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { blobService } from "@purvey/base/azure";
import { temporaryDirectory } from "@purvey/test-support";
import { onTestFinished } from "vitest";

export const endpoint = "azurite.test";

/**
 * Variables under which azd finds Azurite at `https://<account>.blob.azurite.test`. azd knows only HTTPS and bearer
 * tokens, so a proxy on loopback answers for that one name, and swaps the token for a shared access signature.
 */
export async function routeAzdTo(azurite) {
  const host = `${azurite.accountName}.blob.${endpoint}`;
  const folder = temporaryDirectory();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const subject = ["-subj", `/CN=${host}`, "-addext", `subjectAltName=DNS:${host}`];
  const keyPair = ["-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert];
  execFileSync("openssl", ["req", "-x509", ...keyPair, ...subject], { stdio: "ignore" });
  const service = await blobService(azurite);
  const signature = new URL(service.generateAccountSasUrl(undefined, { toString: () => "rwdlac" })).search.slice(1);

  const account = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { authorization: _token, host: _host, ...headers } = incoming.headers;
    const url = `${azurite.blobEndpoint}${incoming.url}${incoming.url.includes("?") ? "&" : "?"}${signature}`;
    const onward = request(url, { method: incoming.method, headers, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  const proxy = createServer().on("connect", ({ url }, socket) => {
    socket.on("error", () => {});
    if (url !== `${host}:443`) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    account.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, SSL_CERT_FILE: cert };
}
