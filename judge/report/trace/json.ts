// A trace for other programs: a step for each line of the case, with every value as text.
import { showSlot } from "../../value/heap.ts";
import type { TraceStep } from "../../value/trace-step.ts";
import { framesOf, heapOf } from "./moment.ts";
import type { RunTrace, TraceFrame } from "./trace.ts";

interface JsonStep {
  file: string;
  line: number;
  function: string;
  variables: Record<string, string>;
  /** The calls under way, the outermost first. */
  stack: { file: string; line: number; function: string }[];
  /** Between this step and the next. */
  printed?: string;
  /** On the last step of a call. */
  returned?: string;
  thrown?: string;
}

function placeOf({ file, line, function: name }: TraceFrame): JsonStep["stack"][number] {
  return { file, line, function: name === undefined ? "(top level)" : name || "(anonymous)" };
}

function lineStep(trace: RunTrace, step: TraceStep): JsonStep {
  const [frames, heap] = [framesOf(trace, step), heapOf(trace, step)];
  const frame = frames.at(-1)!;
  const slots = [...(trace.frames[step.globals ?? -1]?.own ?? []), ...frame.outer, ...frame.own];
  const variables = Object.fromEntries(slots.map(([name, slot]) => [name, showSlot(slot, heap)]));
  return { ...placeOf(frame), variables, stack: frames.map(placeOf) };
}

export function traceAsJson(trace: RunTrace): string {
  const steps: JsonStep[] = [];
  const lastOfCall = new Map<number, JsonStep>();
  const addPrinted = (text: string): void => {
    const last = steps.at(-1);
    if (last && text) last.printed = (last.printed ?? "") + text;
  };
  for (const step of trace.steps.slice(trace.start)) {
    addPrinted(step.printed);
    const { call } = framesOf(trace, step).at(-1)!;
    if (step.event === "line") lastOfCall.set(call, steps[steps.push(lineStep(trace, step)) - 1]!);
    const last = lastOfCall.get(call);
    if (last && step.value !== undefined)
      last[step.event === "throw" ? "thrown" : "returned"] = showSlot(step.value, heapOf(trace, step));
  }
  const { printed, notes, ...result } = trace.ending;
  addPrinted(printed);
  // The top level of a file is left without a step.
  if (steps.length > 0 && result.thrown !== undefined && trace.steps.at(-1)!.event === "line")
    steps.at(-1)!.thrown = result.thrown;
  return `${JSON.stringify({ steps, cut: trace.cut, ...result, notes }, undefined, 2)}\n`;
}
