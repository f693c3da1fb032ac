import fc from "fast-check";
import { afterAll } from "vitest";
import { endFile } from "./file-end.ts";
import { removeFolders } from "./folders.ts";

// FUZZ_RUNS and FUZZ_SEED turn the quick property tests into a long search.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
});

afterAll(() => endFile().finally(removeFolders));
