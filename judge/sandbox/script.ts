import type { Value } from "../value/value.ts";
import type { Outcome } from "./observation.ts";
import type { Load, Prepare, Runnable, SnippetAction, Step, WorldSettings } from "./protocol.ts";
import type { Instrumented } from "./recording-protocol.ts";
import type { WorkFile } from "./workdir.ts";

const LEAST_SETUP_SECONDS = 5;

/** All that the sandbox is told of a case. It holds nothing of what is expected, but its size. */
export interface CaseScript {
  action: Step<Value> | { kind: "program"; arguments: string[] };
  cpuSeconds: number;
  stdin?: string;
  inputFiles?: WorkFile[];
  /** The files to read back afterwards. */
  outputFiles?: string[];
  /** A check wants the whole working directory as the case leaves it. */
  showsWorkdir?: boolean;
  expectedBytes?: number;
  /** What the case's timers print or write is part of its result. */
  awaitsTimers?: boolean;
  expectedLines?: number;
  /** With instant timers: once it has printed enough, it leaves its timers to the later cases. */
  leavesTimers?: boolean;
}

export interface WorldScript {
  settings: WorldSettings;
  /** `fault` gives the error with which the run ends if the setup fails. */
  setup?: { action: SnippetAction; fault: (outcome: Outcome) => Error };
}

export interface ContextScript {
  world?: WorldScript;
  files: WorkFile[];
  hidden?: boolean;
  /** Takes the place of the runtime's own. */
  program?: Runnable;
  /** Either all of a runtime's contexts have this, or none has. */
  instrumented?: Instrumented;
  cases: CaseScript[];
}

/** One request to a child. A load that runs no program belongs to the case after it. */
export interface ScheduledRequest {
  request: Prepare | Load | Step<Value>;
  context: ContextScript;
  script: CaseScript;
  /** The child may start on it without the judge, straight after the request before it. */
  mayFollow: boolean;
}

export function countLines(text: string): number {
  return text.match(/\S.*/g)?.length ?? 0;
}

/** A final newline is often left out of the comparison. */
export function lacksOutput(printed: string, { expectedBytes = 0, expectedLines = 0 }: CaseScript): boolean {
  return Buffer.byteLength(printed) + 1 < expectedBytes || countLines(printed) < expectedLines;
}

/** What a process takes over for a world stays taken over, and only the same setup is sure to cover its own traces. */
function isSameSortOfWorld({ world: a }: ContextScript, { world: b }: ContextScript): boolean {
  const sortOf = ({ seed, now, hasInstantTimers, hasPage }: WorldSettings = {}): string =>
    [seed !== undefined, now !== undefined, hasInstantTimers === true, hasPage === true].join();
  return (
    a === b ||
    (a?.setup?.action.code === b?.setup?.action.code && sortOf(a?.settings) === sortOf(b?.settings))
  );
}

/** A process may remember hidden inputs in ways that no reset finds. */
export function mayShareProcess(earlier: ContextScript, later: ContextScript): boolean {
  return isSameSortOfWorld(earlier, later) && (!earlier.hidden || later.hidden === true);
}

/** The judge has nothing to put in place for it, or to look at afterwards. */
function runsUnattended({ cases }: ContextScript): boolean {
  return cases.every(
    ({ action, stdin, inputFiles, outputFiles, showsWorkdir }) =>
      action.kind === "step" &&
      stdin === undefined &&
      !inputFiles?.length &&
      !outputFiles?.length &&
      !showsWorkdir,
  );
}

/** The one statement of the order in which things happen. */
export function scheduleOf(contexts: ContextScript[]): ScheduledRequest[] {
  return contexts.flatMap((context, index): ScheduledRequest[] => {
    const { cases, world } = context;
    const earlier = contexts[index - 1];
    const isUnattended = runsUnattended(context);
    // Hidden inputs must not lie waiting in a process that still has a visible case to run.
    const joinsEarlier =
      earlier !== undefined &&
      runsUnattended(earlier) &&
      isSameSortOfWorld(earlier, context) &&
      earlier.files === context.files &&
      earlier.program === context.program &&
      !earlier.hidden === !context.hidden;
    const schedule = cases.map((script): ScheduledRequest => {
      const { action } = script;
      const request: ScheduledRequest["request"] =
        action.kind === "step"
          ? action
          : { kind: "load", main: { arguments: action.arguments, stay: cases.length > 1 } };
      return { request, context, script, mayFollow: isUnattended };
    });
    const { request: first, script } = schedule[0]!;
    const main = first.kind === "load" ? first.main : undefined;
    const before: ScheduledRequest[] = [];
    if (world) {
      const request: Prepare = { kind: "prepare", main, world: world.settings, setup: world.setup?.action };
      const cpuSeconds = Math.max(script.cpuSeconds, LEAST_SETUP_SECONDS);
      before.push({ request, context, script: { ...script, cpuSeconds }, mayFollow: isUnattended });
    }
    if (!main) before.push({ request: { kind: "load" }, context, script, mayFollow: isUnattended });
    if (before[0]) before[0].mayFollow &&= joinsEarlier;
    const all = [...before, ...schedule];
    if (context.instrumented) Object.assign(all[0]!.request, { instrumented: context.instrumented });
    return all;
  });
}
