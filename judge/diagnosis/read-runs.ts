// From what the sandbox observed of a variant to the runs that the search works with.
import * as z from "zod/mini";
import type { CaseObservation, Limit, Outcome } from "../sandbox/observation.ts";
import { MAX_EVENTS, type Recording } from "../sandbox/recording-protocol.ts";
import { toWire } from "../value/wire.ts";
import type { CaseRun, ContextRun, Ending } from "./runs.ts";

const MAX_LENGTH = 20_000;

const count = z.int().check(z.minimum(0));
const recordingSchema = z.object({
  steps: z.optional(count),
  functions: z.optional(z.array(count)),
  statements: z.optional(z.array(count)),
  events: z.optional(z.array(z.array(z.unknown()))),
  ranOutOf: z.optional(z.enum(["steps", "output"])),
});

const ENDING_AT: Partial<Record<Limit, Ending>> = {
  "never-settles": { kind: "never-settles" },
  value: { kind: "too-large" },
};

/** What a case did, with all that was recorded meanwhile. */
export interface Recorded {
  observation: CaseObservation;
  recordings: Recording[];
  run: CaseRun;
}

/** The student's code can write a recording too. One that makes no sense is left out. */
export function recorded(observation: CaseObservation): Recorded {
  const checked = (observation.recordings ?? []).flatMap((own) => recordingSchema.safeParse(own).data ?? []);
  const recordings = checked as Recording[];
  return { observation, recordings, run: caseRunOf(observation, recordings) };
}

export const stepsIn = ({ recordings }: Recorded): number =>
  recordings.reduce((sum, { steps = 0 }) => sum + steps, 0);

function endingOf(outcome: Outcome): Ending {
  switch (outcome.kind) {
    case "returned": {
      const failure = outcome.suite?.failure;
      if (failure?.kind === "threw") return endingOf(failure);
      if (failure) return { kind: /timeout|never-settles/.test(failure.kind) ? "never-settles" : "unmet" };
      const value = outcome.value && toWire(outcome.value);
      if (value !== undefined && JSON.stringify(value).length > MAX_LENGTH) return { kind: "too-large" };
      const exitCode = outcome.exitCode || undefined;
      return { kind: "returned", value, hasChangedArguments: outcome.changed && true, exitCode };
    }
    case "threw":
    case "uncaught":
      // Its place is one in the instrumented code.
      return { kind: outcome.kind, thrown: { ...outcome.thrown, place: undefined } };
    case "exited":
      return { kind: "exited", code: outcome.code };
    case "missing":
    case "unparsable":
      return { kind: "unmet" };
    default:
      return (outcome.kind === "limit" && ENDING_AT[outcome.limit]) || { kind: "killed" };
  }
}

export const overflows = (ending: Ending): boolean =>
  "thrown" in ending && ending.thrown.message.startsWith("Maximum call stack");

function caseRunOf(observation: CaseObservation, recordings: Recording[]): CaseRun {
  const { outcome, stdout, rereadings, stderr, whileLoading } = observation;
  const files = [...observation.files].filter((own): own is [string, string] => own[1] !== undefined);
  const ranOutOf = recordings.find((own) => own.ranOutOf)?.ranOutOf;
  const length = [stdout, stderr, ...files.map(([, text]) => text)].reduce((sum, own) => sum + own.length, 0);
  if (ranOutOf === "output" || length > MAX_LENGTH)
    return { ending: { kind: "too-large" }, stdout: stdout.slice(0, MAX_LENGTH) };
  const ending = ranOutOf ? ({ kind: "endless" } as const) : endingOf(outcome);
  const { none = stdout, every } = rereadings ?? {};
  return {
    // No case expects its error from the load.
    ending: whileLoading && ending.kind === "threw" ? { ...ending, kind: "uncaught" } : ending,
    stdout: none || undefined,
    prompted: every,
    printed: stdout === none || stdout === every ? undefined : stdout,
    stderr: stderr || undefined,
    files: files.length > 0 ? files : undefined,
  };
}

export function contextRunOf(cases: Recorded[], isDetailed: boolean): ContextRun {
  const run = { cases: cases.map((own) => own.run) };
  if (!isDetailed) return run;
  return {
    ...run,
    steps: cases.reduce((sum, own) => sum + stepsIn(own), 0),
    functions: [
      ...new Set(cases.flatMap(({ recordings }) => recordings.flatMap((own) => own.functions ?? []))),
    ],
    statements: cases.map(({ recordings }) => recordings.flatMap((own) => own.statements ?? [])),
    events: cases.map(({ recordings }) => recordings.flatMap((own) => own.events ?? []).slice(0, MAX_EVENTS)),
  };
}
