// From what the tracer sent to a trace's steps. A submission shares the tracer's process, so all of it is checked.
import * as z from "zod/mini";
import type { TracePlace } from "../../instrument/tracing/marks.ts";
import type { NamedSlot, RunTrace, TraceFrame } from "../../report/trace/trace.ts";
import { MAX_RECORDED_CHARACTERS } from "../../sandbox/recording-protocol.ts";
import type { RecordedFrame, TraceRecording } from "../../sandbox/trace-protocol.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import type { TraceStep } from "../../value/trace-step.ts";

const count = z.int().check(z.minimum(0));
const slot = z.union([z.string(), count]);
const TRACE = z.object({
  steps: z.array(
    z.object({
      event: z.enum(["line", "return", "throw", "end"]),
      value: z.optional(slot),
      part: count,
      frames: z.array(count).check(z.minLength(1), z.maxLength(TRACE_LIMITS.calls)),
      depth: count.check(z.minimum(1)),
      globals: z.optional(count),
      objects: z.array(count).check(z.maxLength(TRACE_LIMITS.objects)),
      printed: z.string(),
    }),
  ),
  frames: z.array(z.tuple([count, count, z.array(z.nullable(slot))])),
  objects: z.array(
    z.object({
      id: count,
      kind: z.enum(["list", "set", "map", "object"]),
      name: z.optional(z.string()),
      keys: z.optional(z.array(slot)),
      items: z.array(slot),
      isCut: z.optional(z.boolean()),
    }),
  ),
  printed: z.string(),
  hasGap: z.boolean(),
}) satisfies z.ZodMiniType<TraceRecording>;
const RECORDING = z.object({ trace: TRACE, ranOutOf: z.optional(z.string()) });

export interface RecordedRun extends Pick<RunTrace, "steps" | "frames" | "objects" | "cut" | "hasGap"> {
  /** After the last step. */
  printed: string;
}

function frameOf([call, number, slots]: RecordedFrame, places: TracePlace[]): TraceFrame {
  const { own, outer, ...place } = places[number]!;
  const named = (names: string[], from: number): NamedSlot[] =>
    names.flatMap((name, index): NamedSlot[] => {
      const value = slots[from + index] ?? null;
      // A plain call has no `this` to speak of.
      const isAbsent = value === null || (name === "this" && /^(undefined|\[global\])$/.test(String(value)));
      return isAbsent ? [] : [[name, value]];
    });
  return { call, ...place, own: named(own, 0), outer: named(outer, own.length) };
}

/** It ends before the first recording that is not sound. `part` is that of the case. */
export function readRecordings(recordings: unknown[], places: TracePlace[], part: number): RecordedRun {
  const run: RecordedRun = { steps: [], frames: [], objects: [], cut: false, hasGap: false, printed: "" };
  let characters = 0;
  for (const given of recordings) {
    characters += JSON.stringify(given).length;
    const { trace, ranOutOf } =
      (characters <= MAX_RECORDED_CHARACTERS && RECORDING.safeParse(given).data) || {};
    if (!trace || trace.frames.some(([, place]) => place >= places.length)) return { ...run, cut: true };
    for (const frame of trace.frames) run.frames.push(frameOf(frame, places));
    for (const object of trace.objects) run.objects.push(object);
    const isSound = (step: TraceStep): boolean =>
      step.part <= part &&
      [...step.frames, step.globals ?? 0].every((place) => place < run.frames.length) &&
      step.objects.every((place) => place < run.objects.length);
    if (!trace.steps.every(isSound)) return { ...run, cut: true };
    for (const step of trace.steps) {
      run.steps.push({ ...step, printed: run.printed + step.printed });
      run.printed = "";
    }
    run.printed += trace.printed;
    run.cut ||= ranOutOf !== undefined;
    run.hasGap ||= trace.hasGap;
  }
  if (!run.hasGap) return run;
  // The start of what ran before is worth showing only if the case itself has nothing.
  const own = run.steps.filter((step) => step.part === part);
  return own.length > 0 ? { ...run, steps: own } : { ...run, cut: true, hasGap: false };
}
