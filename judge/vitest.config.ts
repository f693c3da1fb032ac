import path from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: path.join(import.meta.dirname, ".."),
    include: ["judge/**/*.test.ts"],
    setupFiles: ["judge/testing/setup.ts"],
    // No test measures time. This only ends one that hangs, also on a slow and busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: "100%",
  },
});
