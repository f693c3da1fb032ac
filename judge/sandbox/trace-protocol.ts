// What the judge and the child say to each other about a run that a student steps through.
import type { ObjectSnapshot, Slot } from "../value/heap.ts";

export interface TraceSettings {
  /** Which of the context's cases is asked for, from 1. */
  part: number;
  /** No code of the program makes a proxy, so any that it meets is a page's own. */
  trustsProxies: boolean;
}

/** A call at a numbered place, with a slot for each of that place's names. One that has no value yet is null. */
export type RecordedFrame = [call: number, place: number, slots: (Slot | null)[]];

/** Most steps are the same as the last but for a value or two. So frames and objects go by their place in a list. */
export interface RecordedStep {
  /** A line is about to run, or a call is about to be left. */
  event: "line" | "return" | "throw" | "end";
  /** What is returned or thrown. */
  value?: Slot;
  /** The case that is running, from 1. The load is 0. */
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

/** What is new since the last recording. */
export interface TraceRecording {
  steps: RecordedStep[];
  frames: RecordedFrame[];
  objects: ObjectSnapshot[];
  /** After the last step. */
  printed: string;
  /** What ran before the case was too long, so only its start is here. */
  hasGap: boolean;
}
