import fc from "fast-check";
import { expect, test } from "vitest";
import { Headers as OurHeaders } from "./headers.ts";

test("it holds what the standard class does after the same calls", () => {
  const name = fc.constantFrom("grpc-status", "Grpc-Status", "authorization", "constructor");
  const calls = fc.array(
    fc.tuple(fc.constantFrom("set", "append", "delete"), name, fc.constantFrom("0", "a b", "x,y")),
  );
  const property = fc.property(fc.dictionary(name, fc.constant("first")), calls, name, (initial, steps, asked) => {
    const [ours, standard] = [OurHeaders, Headers].map((Class) => {
      const headers = new Class(new Headers(initial));
      for (const [method, ...args] of steps) headers[method](...args);
      return [headers.get(asked), headers.has(asked), [...new Class(headers)].sort(), [...new Class(initial)].sort()];
    });
    expect(ours).toEqual(standard);
  });
  fc.assert(property, { seed: 9 });
});
