// What the judge and the child say to each other about a run that a student steps through.
import type { ObjectSnapshot, Slot } from "../value/heap.ts";
import type { TraceStep } from "../value/trace-step.ts";

export interface TraceSettings {
  /** Which of the context's cases is asked for, from 1. */
  part: number;
  /** No code of the program makes a proxy, so any that it meets is a page's own. */
  trustsProxies: boolean;
}

/** A call at a numbered place, with a slot for each of that place's names. One that has no value yet is null. */
export type RecordedFrame = [call: number, place: number, slots: (Slot | null)[]];

/** What is new since the last recording. */
export interface TraceRecording {
  steps: TraceStep[];
  frames: RecordedFrame[];
  objects: ObjectSnapshot[];
  /** After the last step. */
  printed: string;
  /** What ran before the case was too long, so only its start is here. */
  hasGap: boolean;
}
