import { create, type DescMessage } from "@bufbuild/protobuf";
import { type ExtensionError, ExtensionErrorSchema } from "../gen/azdext/errors_pb.ts";
import { replyCase } from "./exchanges.ts";

/** Any envelope, as the broker sees it. */
export interface Frame {
  requestId?: string;
  error?: ExtensionError;
  messageType: { case: string | undefined; value?: unknown };
}

/** How the messages of a stream are paired, and how a failure travels. */
export interface Correlation {
  /** What a request and its reply have in common. */
  keyOf(frame: Frame): string;
  errorOf(reply: Frame): ExtensionError | undefined;
  success(request: Frame, method: string, body: object): Frame;
  /** Undefined where the stream has no way to say so. */
  failure(request: Frame, method: string | undefined, error: ExtensionError): Frame | undefined;
}

export function correlationOf(envelope: DescMessage): Correlation {
  return "requestId" in envelope.field ? byRequestId : byEventName;
}

const byRequestId: Correlation = {
  keyOf: ({ requestId }) => requestId ?? "",
  errorOf: ({ error }) => error,
  success: ({ requestId }, method, value) => ({ requestId, messageType: { case: replyCase(method), value } }),
  failure: ({ requestId }, _, error) =>
    requestId ? { requestId, error, messageType: { case: undefined } } : undefined,
};

/** What the payloads of the event stream may hold. */
interface EventPayload {
  eventName?: string;
  service?: { name?: string };
  serviceName?: string;
  status?: string;
  message?: string;
  error?: ExtensionError;
}

const byEventName: Correlation = {
  keyOf: (frame) => JSON.stringify(namesIn(frame)),
  errorOf(reply) {
    const { status, error, message } = payloadOf(reply);
    return status === "failed" ? (error ?? create(ExtensionErrorSchema, { message })) : undefined;
  },
  success: (request, method) => statusOf(request, method, { status: "completed" }),
  failure: (request, method, error) =>
    method && replyCase(method)
      ? statusOf(request, method, { status: "failed", message: error.message, error })
      : undefined,
};

function payloadOf(frame: Frame): EventPayload {
  return frame.messageType.value ?? {};
}

function namesIn(frame: Frame): EventPayload {
  const { eventName, service, serviceName } = payloadOf(frame);
  return { eventName, serviceName: service?.name ?? serviceName };
}

function statusOf(request: Frame, method: string, status: EventPayload): Frame {
  return { messageType: { case: replyCase(method), value: { ...namesIn(request), ...status } } };
}
