import type { Http2ServerResponse } from "node:http2";

const statusCodes = { unimplemented: 12, internal: 13, unauthenticated: 16 } as const;

/** Ends a call with a gRPC status, before any service has seen it. */
export function refuse(response: Http2ServerResponse, status: keyof typeof statusCodes, message: string): void {
  if (response.stream.destroyed || response.stream.headersSent) return;
  response.stream.respond(
    {
      "content-type": "application/grpc",
      "grpc-status": statusCodes[status],
      "grpc-message": encodeURIComponent(message),
    },
    { endStream: true },
  );
}
