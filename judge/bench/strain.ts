// What one piece of work costs a running site, and those who use it meanwhile.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { timed } from "./measure.ts";
import type { Served } from "./served.ts";

const PROBE_PAUSE_MILLISECONDS = 5;

/** Times are in milliseconds. Those of the processor do not grow on a busy machine. */
export interface Strain {
  time: number;
  processor: number;
  /** The longest that a small request waited. */
  heldUp: number;
  heldUpProcessor: number;
  /** The site's own process at its peak, resident. */
  megabytes: number;
}

/** Of the thread that answers requests. */
function processorTime(pid: number): number {
  return parseInt(fs.readFileSync(`/proc/${pid}/schedstat`, "utf8")) / 1e6;
}

export async function strainOf({ pid, ask, token }: Served, work: () => Promise<unknown>): Promise<Strain> {
  // This resets the kernel's record of the peak.
  fs.writeFileSync(`/proc/${pid}/clear_refs`, "5");
  const [state, start] = [{ isDone: false, heldUp: 0, heldUpProcessor: 0 }, processorTime(pid)];
  async function probe(): Promise<void> {
    for (; !state.isDone; await sleep(PROBE_PAUSE_MILLISECONDS)) {
      const before = processorTime(pid);
      state.heldUp = Math.max(state.heldUp, await timed(() => ask(token, "/api/courses")));
      state.heldUpProcessor = Math.max(state.heldUpProcessor, processorTime(pid) - before);
    }
  }
  const [time] = await Promise.all([timed(work).finally(() => (state.isDone = true)), probe()]);
  const [, kilobytes] = /^VmHWM:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))!;
  const { heldUp, heldUpProcessor } = state;
  return {
    time,
    processor: processorTime(pid) - start,
    heldUp,
    heldUpProcessor,
    megabytes: Number(kilobytes) / 1024,
  };
}
