import { Config, dynamic, type Input } from "@purvey/dynamic";

const config = new Config();
const waitMs = config.getNumber("waitMs");

const provider: dynamic.ResourceProvider = {
  async create(inputs) {
    if (waitMs) await new Promise((resolve) => setTimeout(resolve, waitMs));
    return { id: inputs.key, outs: inputs };
  },
};

class Thing extends dynamic.Resource {
  constructor(key: string, value: Input<string>) {
    super(provider, key, { key, value });
  }
}

const isChain = config.getBoolean("chain");
let last: Thing | undefined;
for (let index = 0, count = config.requireNumber("count"); index < count; index++) {
  last = new Thing(`thing-${index}`, isChain && last ? last.id : `value-${index}`);
}
