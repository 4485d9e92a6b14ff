import { Config, dynamic, getStack, type Input, type Output } from "@purvey/dynamic";

// A provider says how one kind of resource is made. Call your own API here, and add `update`, `read` and `delete`.
const uniqueNames: dynamic.ResourceProvider<{ prefix: string }> = {
  async create({ prefix }) {
    const value = `${prefix}-${crypto.randomUUID().slice(0, 8)}`;
    return { id: value, outs: { prefix, value } };
  },
  async diff(_id, olds, news) {
    return olds.prefix === news.prefix ? { changes: false } : { changes: true, replaces: ["prefix"] };
  },
};

/** A name that is chosen once, and kept until its prefix changes. */
class UniqueName extends dynamic.Resource {
  declare readonly value: Output<string>;

  constructor(name: string, args: { prefix: Input<string> }) {
    super(uniqueNames, name, { ...args, value: undefined });
  }
}

// Config reads this layer's `config` in azure.yaml. The stack is the environment.
const name = new UniqueName("app", { prefix: `${new Config().require("prefix")}-${getStack()}` });

// What the program exports is saved in the environment.
export const APP_NAME = name.value;
