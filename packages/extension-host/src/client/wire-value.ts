import { fromJson, toJson } from "@bufbuild/protobuf";
import { type Value, ValueSchema } from "@bufbuild/protobuf/wkt";
import type { JsonValue } from "@purvey/base";

export function toWireValue(json: JsonValue): Value {
  return fromJson(ValueSchema, json);
}

export function fromWireValue(value: Value): JsonValue {
  return toJson(ValueSchema, value);
}
