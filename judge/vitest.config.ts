import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { defineConfig } from "vitest/config";

/** What a test file imports in order to start the command, a grader, a server or a browser. */
const STARTS_PROCESSES = /^.*(testing\/(command|levels|site|cluster|browser)|\/grader)\.ts";$/m;

function filesThatStartProcesses(): string[] {
  return fs
    .readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.ts"))
    .filter((name) => STARTS_PROCESSES.test(fs.readFileSync(path.join(import.meta.dirname, name), "utf8")))
    .map((name) => `judge/${name.replaceAll(path.sep, "/")}`);
}

export default defineConfig(({ mode }) => ({
  test: {
    root: path.join(import.meta.dirname, ".."),
    include: ["judge/**/*.test.ts"],
    exclude: mode === "quick" ? filesThatStartProcesses() : [],
    env: mode === "quick" ? { FUZZ_RUNS: "60" } : {},
    globalSetup: ["judge/testing/before-all.ts"],
    setupFiles: ["judge/testing/setup.ts"],
    // No test measures time. This only ends one that hangs, also on a slow and busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Much of the time goes to waiting for a limit or a server.
    maxWorkers: os.availableParallelism() + (mode === "quick" ? 0 : 2),
    // A worker keeps its modules and its graders from file to file.
    isolate: false,
    restoreMocks: true,
  },
}));
