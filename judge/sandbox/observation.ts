import type { Value } from "../value/value.ts";
import type { Result, WebFacts } from "./protocol.ts";
import type { WorkFile } from "./workdir.ts";

export type Limit =
  "time" | "sleep" | "never-settles" | "total-time" | "load-time" | "memory" | "output" | "value" | "disk";

export type Outcome =
  | Result<Value>
  | (({ kind: "exited"; code: number } | { kind: "crashed" } | { kind: "limit"; limit: Limit }) & {
      seen?: WebFacts;
    });

/** The output with every prompt, and with none. The first is missing if it passes the limit on output. */
export interface Rereadings {
  every: string | undefined;
  none: string;
}

/** What one load or one case did. */
export interface Observation {
  outcome: Outcome;
  stdout: string;
  /** Set if anything was asked. */
  rereadings?: Rereadings;
  stderr: string;
  /** Time spent computing or sleeping; waiting for a busy machine does not count. */
  seconds: number;
  /** The most that the process has held so far, Node's own share included; 0 where that is unknown. */
  peakMegabytes: number;
  /** It wrote to a disk that is nearly full. If the case fails, this is the cause to report, and no verdict. */
  diskFault?: Error;
  /** Of instrumented code, one for each reply. They are not checked yet. */
  recordings?: unknown[];
}

export interface CaseObservation extends Observation {
  /** The outcome is that of loading the file; the case itself never began. */
  whileLoading: boolean;
  /** The files that the case's script asked for. */
  files: ReadonlyMap<string, string | undefined>;
  /** The working directory, if the script asked for all of it. */
  filesLeft: WorkFile[];
  /** Printed by the file's top level, or by what that started. */
  loadOutput: string;
  /** Printed after the context's last case, by timers that were left running. */
  lateOutput: string;
}

export interface RunLimits {
  cpuSeconds: number;
  sleepSeconds: number;
  /** What is left of the submission's total. */
  totalSeconds: number;
  outputBytes: number;
  /** A moment, in milliseconds since the judge started, at which a platform would end the judge. */
  deadline?: number;
}

/** Whether the process can take the context's next case. */
export function survives(outcome: Outcome): boolean {
  return (
    outcome.kind === "returned" ||
    outcome.kind === "missing" ||
    outcome.kind === "threw" ||
    (outcome.kind === "uncaught" && outcome.isInPage === true)
  );
}
