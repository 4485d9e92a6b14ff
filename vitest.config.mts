import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,extensions}/*/src/**/*.test.ts", "tests/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**"],
    // Many tests start real processes. No test asserts on time, so the limit only has to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
