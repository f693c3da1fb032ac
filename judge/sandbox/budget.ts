import { MEGABYTE } from "../files/text.ts";
import { now } from "../processes/clock.ts";
import type { RunLimits, Observation } from "./observation.ts";
import type { CaseScript } from "./script.ts";

/** For timers that no case asks for: how long they are watched each time, and in all. */
const LINGERING_SECONDS = { each: 1, total: 5 };
/** Waiting ends by itself, so its limits only need to stop a timer that hangs. */
const WAITING_MARGIN_SECONDS = 2;

/** A submission's total time. Only what its own code spends is charged, so a busy machine costs it nothing. */
export class Budget {
  spent = 0;
  private lingered = 0;
  isUsedUp = false;

  constructor(
    private readonly totalSeconds: number,
    readonly deadline?: number,
  ) {}

  /** How long leftover timers may still be watched this time. */
  get lingeringSeconds(): number {
    return this.lingered < LINGERING_SECONDS.total ? LINGERING_SECONDS.each : 0;
  }

  get isPastDeadline(): boolean {
    return this.deadline !== undefined && now() > this.deadline;
  }

  get hasLingered(): boolean {
    return this.lingered > 0;
  }

  /** A case that expects much output may print that much, and then some. */
  allow({ cpuSeconds, expectedBytes = 0 }: CaseScript): RunLimits {
    return {
      cpuSeconds,
      sleepSeconds: Math.max(2 * cpuSeconds, cpuSeconds + 1),
      outputBytes: Math.max(MEGABYTE, 2 * expectedBytes),
      totalSeconds: this.totalSeconds - this.spent,
      deadline: this.deadline,
    };
  }

  allowWaiting(script: CaseScript, seconds: number): RunLimits {
    const cpuSeconds = Math.max(script.cpuSeconds, WAITING_MARGIN_SECONDS);
    return { ...this.allow(script), cpuSeconds, sleepSeconds: seconds + WAITING_MARGIN_SECONDS };
  }

  /** Lingering is the judge's choice, so the student does not pay for it. */
  allowLingering(script: CaseScript): RunLimits {
    return { ...this.allowWaiting(script, LINGERING_SECONDS.each), totalSeconds: Infinity };
  }

  charge({ outcome, seconds }: Observation, isLingering = false): void {
    if (isLingering) this.lingered += seconds;
    else this.spent += seconds;
    this.isUsedUp ||=
      this.spent > this.totalSeconds || (outcome.kind === "limit" && outcome.limit === "total-time");
  }
}
