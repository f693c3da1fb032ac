// What this machine's memory allows.
import fs from "node:fs";
import os from "node:os";
import { MEGABYTE } from "../files/text.ts";
import { HAS_PROC } from "./meter.ts";

/** For a submission, in megabytes. */
export const DEFAULT_MEMORY_LIMIT = 256;

/** Beside a submission's own: its Node, a spare one, and its share of the judge and the compiler. */
const OVERHEAD_MEGABYTES = 200;

/** macOS counts its caches as used, so only Linux can say what is free. Its figure follows a container's limit. */
function availableMegabytes(): number {
  return (HAS_PROC ? process.availableMemory() : os.totalmem() / 2) / MEGABYTE;
}

/** As many as fit in memory if each uses all that it may. One more than the cores keeps those busy while the judge reads and writes. */
export function defaultJobs(memoryLimit: number = DEFAULT_MEMORY_LIMIT): number {
  const fitting = Math.floor(availableMegabytes() / (memoryLimit + OVERHEAD_MEGABYTES));
  return Math.max(1, Math.min(os.availableParallelism() + 1, fitting));
}

/** How many processes the kernel has killed for want of memory. 0 where it does not say. */
export function outOfMemoryKills(): number {
  const counters = fs.existsSync("/proc/vmstat") ? fs.readFileSync("/proc/vmstat", "latin1") : "";
  return Number(/^oom_kill (\d+)/m.exec(counters)?.[1] ?? 0);
}
