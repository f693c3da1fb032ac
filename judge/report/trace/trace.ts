// A recorded run, as the site and the terminal get it.
import type { ObjectSnapshot, Slot } from "../../value/heap.ts";
import type { TraceStep } from "../../value/trace-step.ts";

export type NamedSlot = [name: string, slot: Slot];

/** One call at one step. */
export interface TraceFrame {
  /** The same for as long as the call lasts. */
  call: number;
  /** Empty for a function without a name, and undefined at the top level of a file. */
  function?: string;
  file: string;
  line: number;
  own: NamedSlot[];
  /** The variables of the functions and blocks around it. */
  outer: NamedSlot[];
}

/** What came after the last step. */
export interface TraceEnding {
  returned?: string;
  thrown?: string;
  /** Why it did not get to its end, or did not start. */
  notes: string[];
  printed: string;
}

export interface RunTrace {
  files: { name: string; text: string }[];
  /** What ran in turn: the load, the context's earlier cases, and the case itself. */
  parts: string[];
  steps: TraceStep[];
  frames: TraceFrame[];
  objects: ObjectSnapshot[];
  /** The first step of the case, or else of the last part that has any. */
  start: number;
  /** The run went on after the last step. */
  cut: boolean;
  /** What ran before the case was too long, and has no steps here. */
  hasGap: boolean;
  /** False for code that does not compile. */
  hasRun: boolean;
  ending: TraceEnding;
}

/** Why there is no trace. `detail` says what is wrong with a call. */
export interface TraceRefusal {
  refusal: "no-case" | "hidden" | "runs-nothing" | "changed" | "unreadable-call";
  detail?: string;
}
