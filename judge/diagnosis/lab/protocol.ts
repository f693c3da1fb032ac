// What the judge and the lab tell each other. As in any sandbox, nothing that is expected goes in.
import type { Splice } from "../../analysis/splice.ts";
import type { Thrown } from "../../sandbox/protocol.ts";
import type { Wire } from "../../value/wire.ts";

export const MAX_EVENTS = 4000;

/** A module as CommonJS. The student's have the marks of `step-marks.ts` in them. */
export interface LabModule {
  name: string;
  text: string;
  /** It runs before `text`, and hands the module's names to `$expose`. */
  prologue: string;
  targets: Record<string, string>;
}

export interface LabCase {
  /** A snippet. Without one, the file runs as a program. */
  code?: string;
  arguments?: string[];
  stdin?: string;
  givesValue: boolean;
  watchesArguments: boolean;
}

export interface LabContext {
  setup?: string;
  /** Names that mean the built-in, whatever the submission declares. */
  builtIns: string[];
  now?: number;
  cases: LabCase[];
}

/** A context to run, with the number of loop rounds and calls that it may take. */
export interface RunRequest {
  context: LabContext;
  steps: number;
}

export interface Variant {
  module: string;
  splices: Splice[];
}

export interface Batch {
  /** The entry comes first. They stay for later batches. */
  modules?: LabModule[];
  requests: RunRequest[];
  /** Each is the submission with these changes. The lab prints a line of JSON for each: a `ContextRun` per request. */
  variants: Variant[][];
  /** For all variants of all batches together. The rest get no line. */
  steps: number;
  /** Adds what only the unchanged submission is asked for. */
  isDetailed?: boolean;
}

export type Ending =
  | { kind: "returned"; value?: Wire; hasChangedArguments?: true }
  | { kind: "threw" | "uncaught"; thrown: Thrown }
  | { kind: "exited"; code: number }
  | { kind: "endless" | "never-settles" | "too-large" };

export interface CaseRun {
  ending: Ending;
  stdout?: string;
  /** The same with every prompt in it, if there was one. */
  prompted?: string;
  stderr?: string;
}

/** An expression gave a value, of which this is a part. An object also has its full size and a number of its own. */
export type LabEvent = [expression: number, glimpse: Wire, size?: number, identity?: number];

export interface ContextRun {
  /** As far as the context got. */
  cases: CaseRun[];
  steps?: number;
  /** The functions that ran. */
  functions?: number[];
  /** For each case. The first has those of loading the file too. */
  events?: LabEvent[][];
}
