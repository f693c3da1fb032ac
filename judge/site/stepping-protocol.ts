// What the stepper in the browser and the site tell each other.
import type { RunTrace } from "../report/trace/trace.ts";

/** It has neither while the run is being recorded. */
export interface TraceAnswer {
  trace?: RunTrace;
  /** Why there is none. */
  refusal?: string;
}
