import { now } from "../processes/clock.ts";
import type { Meter } from "../processes/meter.ts";
import { NODE_MEGABYTES } from "./command.ts";
import type { Event } from "./conversation.ts";
import type { RunLimits, Limit, Outcome } from "./observation.ts";

const NEARLY_FULL = 0.75;
const OUT_OF_MEMORY =
  /out of memory|bad_alloc|allocation failed|failed to allocate|invalid (size|array length|table size)/i;
/** Bubblewrap reports a signal as a shell does. */
const KILLED_EXIT_CODE = 137;

export interface Usage {
  meter: Meter;
  memoryLimit: number;
  printedBytes: number;
  /** Of the disk. Undefined if it has written no file, and Infinity past a limit. */
  usedBytes?: number;
}

/** How a process ended, as far as its exit code does not say. */
export interface ProcessExit {
  exitedItself: boolean;
  signal: string | null;
  stderr: string;
}

export function isNearlyFull({ meter, memoryLimit }: Usage): boolean {
  return meter.peakMegabytes > NODE_MEGABYTES + NEARLY_FULL * memoryLimit;
}

export function passedLimit(
  { cpuSeconds, sleepSeconds, totalSeconds, outputBytes, deadline }: RunLimits,
  usage: Usage,
): Limit | undefined {
  const { meter, memoryLimit, printedBytes, usedBytes } = usage;
  if (printedBytes > outputBytes) return "output";
  if (meter.peakMegabytes > NODE_MEGABYTES + memoryLimit) return "memory";
  if (usedBytes === Infinity) return "disk";
  // A heap that is full spends seconds on collecting garbage before it gives up.
  if (meter.cpuSeconds > cpuSeconds) return isNearlyFull(usage) ? "memory" : "time";
  // The backstop for what costs no processor time.
  if (meter.idleSeconds > sleepSeconds) return meter.seemsBusy ? "time" : "sleep";
  const isLate = deadline !== undefined && now() > deadline;
  return isLate || meter.cpuSeconds + meter.idleSeconds > totalSeconds ? "total-time" : undefined;
}

/** A SIGKILL that we did not send comes from the kernel, when memory runs out, or from a person. */
export function wasKilled(event: Event, { exitedItself, signal }: ProcessExit): boolean {
  return (
    event.kind === "closed" && !exitedItself && (event.code === KILLED_EXIT_CODE || signal === "SIGKILL")
  );
}

export function outcomeOf(event: Event, ending: ProcessExit): Outcome {
  switch (event.kind) {
    case "returned":
    case "threw":
    case "uncaught":
    case "missing":
    case "unparsable":
      return event;
    case "finished":
      return { kind: "exited", code: event.exitCode };
    case "never-settles":
      return { kind: "limit", limit: "never-settles" };
    case "endless-timers":
      return { kind: "limit", limit: "sleep" };
    case "halted":
      return { kind: "limit", limit: "time" };
    case "value-too-large":
      return { kind: "limit", limit: "value" };
    case "out-of-memory":
      return { kind: "limit", limit: "memory" };
    case "closed":
      if (event.code !== null && (ending.exitedItself || event.code < 128))
        return { kind: "exited", code: event.code };
      return OUT_OF_MEMORY.test(ending.stderr) || wasKilled(event, ending)
        ? { kind: "limit", limit: "memory" }
        : { kind: "crashed" };
    default:
      return { kind: "crashed" };
  }
}
