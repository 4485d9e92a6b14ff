import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";

const replacement = fileURLToPath(new URL("headers.ts", import.meta.url));

/**
 * Gives our copy of Connect a `Headers` of its own. The first use of the global one makes Node load all of `fetch`, in
 * the host and in each extension, which is a tenth of a short provision. headers-polyfill touches the global too.
 * No other code is affected, an author's own copy of Connect included.
 */
export const connectHeaders: Plugin = {
  name: "connect-headers",
  setup(build) {
    build.onLoad({ filter: /@connectrpc[\\/]connect(-node)?[\\/]dist[\\/]esm[\\/].*\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!source.includes("new Headers(")) return undefined;
      return { contents: `import { Headers } from ${JSON.stringify(replacement)};${source}` };
    });
  },
};
