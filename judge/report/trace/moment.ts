// One step of a trace, put together for showing: its variables, and what has changed since the step before.
import { type HeapSnapshot, type Slot, showSlot } from "../../value/heap.ts";
import type { TraceStep } from "../../value/trace-step.ts";
import type { NamedSlot, RunTrace, TraceFrame } from "./trace.ts";

export interface ShownVariable {
  name: string;
  slot: Slot;
  text: string;
  /** `inside` is for the same object, with other contents. */
  change?: "new" | "assigned" | "inside";
  /** The text at the step before, if it has changed. */
  before?: string;
  /** The first of the variables shown that leads to the same object. */
  sameAs?: string;
}

export interface ShownScope {
  /** `outer` has what the innermost call sees of the functions around it. */
  kind: "file" | "call" | "outer";
  frame: TraceFrame;
  variables: ShownVariable[];
}

export interface TraceMoment {
  step: TraceStep;
  /** That of the innermost call. */
  frame: TraceFrame;
  /** The outermost first. */
  scopes: ShownScope[];
  /** How many of the outermost calls have no scope here. */
  callsLeftOut: number;
  heap: HeapSnapshot;
  heapBefore: HeapSnapshot;
  /** The text of what is returned or thrown. */
  value?: string;
}

export function heapOf({ objects }: RunTrace, step: TraceStep | undefined): HeapSnapshot {
  return new Map(step?.objects.map((place) => [objects[place]!.id, objects[place]!]));
}

export function framesOf({ frames }: RunTrace, step: TraceStep | undefined): TraceFrame[] {
  return step?.frames.map((place) => frames[place]!) ?? [];
}

/** All that was printed before this step. The last step also has what came after it. */
export function printedUntil({ steps, ending }: RunTrace, index: number): string {
  const texts = steps.slice(0, index + 1).map(({ printed }) => printed);
  return texts.join("") + (index >= steps.length - 1 ? ending.printed : "");
}

/** The functions and classes of a file never change, and would crowd out its variables. */
const isData = ([, slot]: NamedSlot): boolean => !String(slot).startsWith("[Function ");

type Scope = Omit<ShownScope, "variables"> & { slots: NamedSlot[] };

function scopesOf(trace: RunTrace, step: TraceStep | undefined): Scope[] {
  const frames = framesOf(trace, step);
  const globals = trace.frames[step?.globals ?? -1];
  const scopes = frames.map((frame): Scope => ({ kind: "call", frame, slots: frame.own }));
  if (globals) {
    const slots = globals.own.filter(isData);
    const top = scopes.find(({ frame }) => frame.call === globals.call);
    if (top)
      top.slots = [...slots.filter(([name]) => !top.slots.some(([own]) => own === name)), ...top.slots];
    else if (slots.length > 0) scopes.unshift({ kind: "file", frame: globals, slots });
  }
  const frame = frames.at(-1);
  const isShown = ([name, slot]: NamedSlot): boolean =>
    frames.some(({ own }) => own.some((other) => other[0] === name && other[1] === slot));
  const slots = frame?.outer.filter((own) => isData(own) && !isShown(own)) ?? [];
  if (frame && slots.length > 0) scopes.splice(-1, 0, { kind: "outer", frame, slots });
  return scopes;
}

export function momentOf(trace: RunTrace, index: number): TraceMoment {
  const [step, stepBefore] = [trace.steps[index]!, trace.steps[index - 1]];
  const [heap, heapBefore] = [heapOf(trace, step), heapOf(trace, stepBefore)];
  const scopesBefore = scopesOf(trace, stepBefore);
  const owners = new Map<Slot, string>();

  function variableOf([name, slot]: NamedSlot, earlier: Scope | undefined): ShownVariable {
    const [text, sameAs] = [showSlot(slot, heap), owners.get(slot)];
    if (typeof slot === "number" && sameAs === undefined) owners.set(slot, name);
    const shown = { name, slot, text, sameAs };
    // In a call that has just begun, nothing stands out.
    if (!earlier) return shown;
    const [, old] = earlier.slots.find(([own]) => own === name) ?? [];
    if (old === undefined) return { ...shown, change: "new" };
    const before = showSlot(old, heapBefore);
    if (old === slot && before === text) return shown;
    return { ...shown, change: old === slot ? "inside" : "assigned", before };
  }

  const scopes = scopesOf(trace, step).map(({ kind, frame, slots }): ShownScope => {
    const earlier = scopesBefore.find(
      (own) => own.frame.call === frame.call && (own.kind === "outer") === (kind === "outer"),
    );
    return { kind, frame, variables: slots.map((own) => variableOf(own, earlier)) };
  });
  return {
    step,
    frame: framesOf(trace, step).at(-1)!,
    scopes,
    callsLeftOut: step.depth - step.frames.length,
    heap,
    heapBefore,
    value: step.value === undefined ? undefined : showSlot(step.value, heap),
  };
}
