import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { PurveyError } from "@purvey/base";
import { expect, test } from "vitest";
import { ActionableErrorDetailSchema, ExtensionErrorSchema } from "./gen/azdext/errors_pb.ts";
import { fromConnectError, fromWireError, toConnectError, toWireError } from "./wire-errors.ts";

const links = [{ url: "https://example.com/quota", title: "Quotas" }, { url: "https://example.com" }];
const errors = [
  new PurveyError("bad_name", "The name is taken.", { suggestion: "Pick another.", links, category: "validation" }),
  new PurveyError("Throttled", "Too many requests.", { service: { name: "api.example.com", statusCode: 429 }, links }),
  new PurveyError("tool_failed", "tofu failed.", { origin: "tool" }),
];
const plain = ({ code, message, suggestion, links, origin, category, service }) => ({
  code,
  message,
  suggestion,
  links,
  origin,
  category,
  service,
});

test.for(errors)("$code crosses in an envelope and in a status unchanged", (error) => {
  const bytes = toBinary(ExtensionErrorSchema, toWireError(error));
  expect(plain(fromWireError(fromBinary(ExtensionErrorSchema, bytes)))).toEqual(plain(error));
  expect(plain(fromConnectError(toConnectError(error)))).toEqual(plain(error));
});

test.for([
  [new TypeError("x is not a function"), "x is not a function"],
  ["just text", "just text"],
  [new AggregateError([new Error("one"), new Error("two")]), "one; two"],
  [undefined, "undefined"],
])("anything else that is thrown keeps its message: %s", ([thrown, message]) => {
  expect(fromWireError(toWireError(thrown))).toMatchObject({ code: "unexpected", message });
});

test("a status from azd gives its suggestion, and a code from its status", () => {
  const detail = { desc: ActionableErrorDetailSchema, value: { suggestion: "Run azd auth login.", links } };
  const error = fromConnectError(new ConnectError("no subscription", Code.FailedPrecondition, undefined, [detail]));
  expect(error).toMatchObject({
    code: "failed_precondition",
    message: "no subscription",
    suggestion: "Run azd auth login.",
    links,
  });
});

test("a huge message is cut to fit", () => {
  expect(toWireError(new Error("x".repeat(5_000_000))).message).toHaveLength(100_001);
  expect(toConnectError(new Error("x".repeat(5_000_000))).rawMessage).toHaveLength(2001);
});
