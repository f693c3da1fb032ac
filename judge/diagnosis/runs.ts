// What the search asks to have run, and what it learns of each run. The runs are plain data.
import type { Span, Splice } from "../analysis/splice.ts";
import type { Thrown } from "../sandbox/protocol.ts";
import type { SeenEvent } from "../sandbox/recording-protocol.ts";
import type { Wire } from "../value/wire.ts";
import type { SearchScript } from "./input.ts";

/** How a context went for the submission as it is. */
interface Unchanged {
  run: ContextRun;
  /** For each module, the statements that it did not get to. */
  unreached: Map<string, Span[]>;
}

/** A context to run, with the number of loop rounds and calls that it may take. */
export interface RunRequest {
  context: SearchScript & { unchanged?: Unchanged };
  steps: number;
}

export interface Variant {
  module: string;
  splices: Splice[];
}

export type Ending =
  | { kind: "returned"; value?: Wire; hasChangedArguments?: true; exitCode?: number }
  | { kind: "threw" | "uncaught"; thrown: Thrown }
  | { kind: "exited"; code: number }
  | { kind: "endless" | "never-settles" | "too-large" }
  /** The case asks for something that is not there, a test's assertion does not hold, or the code is unsound. */
  | { kind: "unmet" }
  /** Only the sandbox's own limits could stop it. */
  | { kind: "killed" };

export interface CaseRun {
  ending: Ending;
  /** Without any prompt. */
  stdout?: string;
  /** The same with every prompt in it, if there was one. */
  prompted?: string;
  /** The same as it was printed, if that was with only some of the prompts. */
  printed?: string;
  stderr?: string;
  /** Those that the case expects and that are there. */
  files?: [path: string, text: string][];
}

export interface ContextRun {
  /** As far as the context got. */
  cases: CaseRun[];
  steps?: number;
  /** The functions that ran. */
  functions?: number[];
  /** These two are for each case. The first has those of loading the file too. */
  statements?: number[][];
  events?: SeenEvent[][];
}
