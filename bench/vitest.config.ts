import { defineConfig } from "vitest/config";

// The test runner lends its sandboxes and its skipping. Nothing here fails for being slow.
export default defineConfig({
  test: {
    include: ["bench/*.bench.ts"],
    fileParallelism: false,
    disableConsoleIntercept: true,
    reporters: ["dot"],
    testTimeout: 30 * 60_000,
  },
});
