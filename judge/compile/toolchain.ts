import type { Scratch } from "../processes/scratch.ts";
import type { Tsc } from "./tsc/tsc.ts";

/** What reading code takes, for one grading. */
export interface Toolchain {
  scratch: Scratch;
  tsc: Tsc;
  signal: AbortSignal;
}
