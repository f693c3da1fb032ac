import os from "node:os";
import { afterEach, expect, test, vi } from "vitest";
import { defaultJobs } from "./memory.ts";

afterEach(() => void vi.restoreAllMocks());

test.for([
  [64, 256, 17],
  [2, 256, 4],
  [8, 2048, 3],
  [0.1, 256, 1],
])("with %s GB free and 16 cores, a limit of %s MB gives %s jobs", ([gigabytes, memoryLimit, jobs]) => {
  vi.spyOn(os, "availableParallelism").mockReturnValue(16);
  vi.spyOn(process, "availableMemory").mockReturnValue(gigabytes * 2 ** 30);
  vi.spyOn(os, "totalmem").mockReturnValue(2 * gigabytes * 2 ** 30);
  expect(defaultJobs(memoryLimit)).toBe(jobs);
});
