import { MEGABYTE } from "../files/text.ts";
import type { Allowance, Observation } from "../sandbox/observation.ts";

/** A submission's total time. Only what its own code spends is charged, so a busy machine costs it nothing. */
export class Budget {
  private spent = 0;
  isUsedUp = false;

  constructor(
    private readonly totalSeconds: number,
    readonly deadline?: number,
  ) {}

  /** A case that expects much output may print that much, and then some. */
  allow(cpuSeconds: number, expectedBytes = 0): Allowance {
    const outputBytes = Math.max(MEGABYTE, 2 * expectedBytes);
    return { cpuSeconds, outputBytes, totalSeconds: this.totalSeconds - this.spent, deadline: this.deadline };
  }

  charge(observation: Observation): Observation {
    const { outcome, seconds } = observation;
    this.spent += seconds;
    this.isUsedUp ||=
      this.spent > this.totalSeconds || (outcome.kind === "limit" && outcome.limit === "total-time");
    return observation;
  }
}
