import type { Interceptor } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import type { Connection } from "./runtime.ts";

/** Like azd's Go SDK, this sends the token in the clear to a loopback address only. */
export function connect(address: string, token: string): Connection {
  const isLoopback = /^(127(\.\d+){3}|localhost|\[::1\]):\d+$/.test(address);
  const baseUrl = `${isLoopback ? "http" : "https"}://${address}`;
  const sessionManager = new Http2SessionManager(baseUrl);
  const authorize: Interceptor = (next) => (request) => {
    // azd refuses a token with the usual "Bearer" before it.
    request.header.set("authorization", token);
    return next(request);
  };
  return {
    transport: createGrpcTransport({ baseUrl, sessionManager, interceptors: [authorize] }),
    close: () => sessionManager.abort(),
  };
}
