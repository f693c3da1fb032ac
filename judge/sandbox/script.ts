import type { Value } from "../value/value.ts";
import type { Load, Step } from "./protocol.ts";
import type { WorkFile } from "./workdir.ts";

/** All that the sandbox is told of a case. It holds nothing of what is expected, but its size. */
export interface CaseScript {
  action: Step<Value> | { kind: "program"; arguments: string[] };
  cpuSeconds: number;
  stdin?: string;
  inputFiles?: WorkFile[];
  /** The files to read back afterwards. */
  outputFiles?: string[];
  expectedBytes?: number;
  /** What the case's timers print or write is part of its result. */
  awaitsTimers?: boolean;
}

export interface ContextScript {
  files: WorkFile[];
  hidden?: boolean;
  cases: CaseScript[];
}

/** One request to a child. A load that runs no program belongs to the case after it. */
export interface Move {
  request: Load | Step<Value>;
  context: ContextScript;
  script: CaseScript;
  /** The child may start on it without the judge, straight after the move before it. */
  mayFollow: boolean;
}

/** It runs a program or reads stdin, so it shares its process with no other context. */
export function needsOwnProcess({ cases }: ContextScript): boolean {
  return cases.some(({ action, stdin }) => action.kind === "program" || stdin !== undefined);
}

/** A process may remember hidden inputs in ways that no reset finds. */
export function mayShareProcess(earlier: ContextScript, later: ContextScript): boolean {
  return !needsOwnProcess(earlier) && !needsOwnProcess(later) && (!earlier.hidden || later.hidden === true);
}

function runsUnattended(context: ContextScript): boolean {
  return (
    !needsOwnProcess(context) &&
    context.cases.every(({ inputFiles, outputFiles }) => !inputFiles?.length && !outputFiles?.length)
  );
}

/** The one statement of the order in which things happen. */
export function movesOf(contexts: ContextScript[]): Move[] {
  return contexts.flatMap((context, index): Move[] => {
    const { cases } = context;
    const earlier = contexts[index - 1];
    const isUnattended = runsUnattended(context);
    // Hidden inputs must not lie waiting in a process that still has a visible case to run.
    const joinsEarlier =
      earlier !== undefined &&
      runsUnattended(earlier) &&
      earlier.files === context.files &&
      !earlier.hidden === !context.hidden;
    const moves = cases.map((script): Move => {
      const { action } = script;
      const request: Move["request"] =
        action.kind === "step"
          ? action
          : { kind: "load", main: { arguments: action.arguments, stay: cases.length > 1 } };
      return { request, context, script, mayFollow: isUnattended };
    });
    const load: Move = {
      request: { kind: "load" },
      context,
      script: cases[0]!,
      mayFollow: isUnattended && joinsEarlier,
    };
    return moves[0]!.request.kind === "load" ? moves : [load, ...moves];
  });
}
