import { now } from "./clock.ts";
import { NODE_MEGABYTES } from "./command.ts";
import type { Event } from "./conversation.ts";
import type { Meter } from "./meter.ts";
import type { Allowance, Limit, Outcome } from "./observation.ts";

const NEARLY_FULL = 0.75;
const FAILED_ALLOCATION = /^(Array buffer allocation failed|.*could not allocate memory)$/i;
const OUT_OF_MEMORY =
  /out of memory|bad_alloc|allocation failed|failed to allocate|invalid (size|array length|table size)/i;

export interface Usage {
  meter: Meter;
  memoryLimit: number;
  printedBytes: number;
  isDiskFull: boolean;
}

/** How a process ended, as far as its exit code does not say. */
export interface Ending {
  exitedItself: boolean;
  signal: string | null;
  stderr: string;
}

export function passedLimit(
  { cpuSeconds, totalSeconds, outputBytes, deadline }: Allowance,
  { meter, memoryLimit, printedBytes, isDiskFull }: Usage,
): Limit | undefined {
  if (printedBytes > outputBytes) return "output";
  if (meter.peakMegabytes > NODE_MEGABYTES + memoryLimit) return "memory";
  if (isDiskFull) return "disk";
  // A heap that is full spends seconds on collecting garbage before it gives up.
  if (meter.cpuSeconds > cpuSeconds)
    return meter.peakMegabytes > NODE_MEGABYTES + NEARLY_FULL * memoryLimit ? "memory" : "time";
  // The backstop for what costs no processor time.
  if (meter.idleSeconds > Math.max(2 * cpuSeconds, cpuSeconds + 1)) return "sleep";
  const isLate = deadline !== undefined && now() > deadline;
  return isLate || meter.cpuSeconds + meter.idleSeconds > totalSeconds ? "total-time" : undefined;
}

export function outcomeOf(event: Event, { exitedItself, signal, stderr }: Ending): Outcome {
  const memory: Outcome = { kind: "limit", limit: "memory" };
  switch (event.kind) {
    case "threw":
      return FAILED_ALLOCATION.test(event.thrown.message) ? memory : event;
    case "returned":
    case "missing":
    case "unparsable":
      return event;
    case "never-settles":
      return { kind: "limit", limit: "never-settles" };
    case "value-too-large":
      return { kind: "limit", limit: "value" };
    case "closed":
      if (event.code !== null && (exitedItself || event.code < 128))
        return { kind: "exited", code: event.code };
      // Only the kernel's out-of-memory killer sends a SIGKILL that we did not.
      return OUT_OF_MEMORY.test(stderr) || event.code === 137 || signal === "SIGKILL"
        ? memory
        : { kind: "crashed" };
    default:
      return { kind: "crashed" };
  }
}
