export { Broker, type BrokerEvents, type Call, type RequestOptions } from "./broker/broker.ts";
export type { Envelope, Method, ReplyInit, ReplyOf, RequestInit, RequestOf } from "./broker/exchanges.ts";
export { carriesProgress } from "./broker/exchanges.ts";
export { maxMessageBytes } from "./broker/outbox.ts";
export { fromConnectError, fromWireError, toConnectError, toWireError } from "./wire-errors.ts";
