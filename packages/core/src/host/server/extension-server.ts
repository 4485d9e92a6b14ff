import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  createServer,
  type Http2Server,
  type Http2ServerRequest,
  type Http2ServerResponse,
  type Http2Session,
} from "node:http2";
import type { AddressInfo } from "node:net";
import { PurveyError } from "@purvey/base";
import type { Extension } from "../../extensions/index.ts";
import type { HostScope } from "../host-scope.ts";
import { Peer } from "../peer.ts";
import { signAccessToken } from "./access-token.ts";
import { refuse } from "./refuse.ts";
import type { RequestHandler } from "./routes.ts";

interface Admission {
  peer: Peer;
  /** By service name. Each service is loaded when it is first called. */
  handlers: Map<string, Promise<RequestHandler>>;
  /** Settles when all requests so far have reached their handlers, which they do in the order they came. */
  dispatched: Promise<void>;
}

/** The gRPC server on loopback that a command's extensions call. A token says which process is calling. */
export class ExtensionServer {
  /** `127.0.0.1:<port>`. */
  readonly address: string;
  readonly #server: Http2Server;
  readonly #scope: HostScope;
  readonly #key = randomBytes(32);
  readonly #admissions = new Map<string, Admission>();
  readonly #connections = new Set<Http2Session>();

  static async start(scope: HostScope): Promise<ExtensionServer> {
    const server = createServer({ maxSessionMemory: 100 });
    try {
      await once(server.listen(0, "127.0.0.1"), "listening");
    } catch (cause) {
      throw new PurveyError("listen_failed", `Could not listen on 127.0.0.1: ${PurveyError.from(cause).message}`, {
        suggestion:
          "Extensions reach Purvey over the loopback interface. Check that it is up and that nothing blocks it.",
        cause,
      });
    }
    return new ExtensionServer(server, scope);
  }

  private constructor(server: Http2Server, scope: HostScope) {
    this.#server = server;
    this.#scope = scope;
    this.address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    server.on("request", (request, response) => {
      const admission = this.#admissions.get(request.headers.authorization ?? "");
      if (admission) this.#dispatch(admission, request, response);
      else refuse(response, "unauthenticated", "invalid token");
    });
    server.on("session", (connection) => {
      this.#connections.add(connection);
      connection.once("close", () => this.#connections.delete(connection));
    });
  }

  /** Lets one process of an extension in, until its peer closes. */
  admit(extension: Extension): { peer: Peer; token: string } {
    const token = signAccessToken(extension, this.address, this.#key);
    const others = (): Peer[] => [...this.#admissions.values()].map((admission) => admission.peer);
    const peer = new Peer(this.#scope.context, extension, others);
    this.#admissions.set(token, { peer, handlers: new Map(), dispatched: Promise.resolve() });
    peer.events.once("close", () => this.#admissions.delete(token));
    return { peer, token };
  }

  /** Loads what every extension calls first. A good use of the time that one takes to start. */
  async warmUp(): Promise<void> {
    await import("./routes.ts");
  }

  close(): void {
    this.#server.close();
    for (const connection of this.#connections) connection.destroy();
  }

  #dispatch(admission: Admission, request: Http2ServerRequest, response: Http2ServerResponse): void {
    const { peer, handlers } = admission;
    if (request.stream.session) peer.connect(request.stream.session);

    const service = request.url.split("/")[1] ?? "";
    const handler = handlers.get(service) ?? this.#load(service, peer);
    handlers.set(service, handler);
    admission.dispatched = Promise.all([handler, admission.dispatched])
      .then(([handle]) => handle(request, response))
      .catch((error) => refuse(response, "internal", PurveyError.from(error).message));
  }

  async #load(service: string, peer: Peer): Promise<RequestHandler> {
    const { handlerFor } = await import("./routes.ts");
    return handlerFor(service, this.#scope, peer);
  }
}
