import type { Slot } from "./heap.ts";

/** Most steps are the same as the last but for a value or two. So frames and objects go by their place in a list. */
export interface TraceStep {
  /** A line is about to run, or a call is about to be left. */
  event: "line" | "return" | "throw" | "end";
  /** What is returned or thrown. */
  value?: Slot;
  /** The case that is running, from 1. The load is 0. It is a place in the trace's `parts`. */
  part: number;
  /** The outermost first. There may be fewer than `depth`. */
  frames: number[];
  depth: number;
  /** The frame with the top-level variables of the file. */
  globals?: number;
  objects: number[];
  /** Since the last step. */
  printed: string;
}
