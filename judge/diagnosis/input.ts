import type { SourceFile } from "../analysis/source-file.ts";
import type { Program } from "../compile/program.ts";
import type { Case, Context } from "../plan/plan.ts";
import type { Status } from "../report/status.ts";
import type { CaseObservation } from "../sandbox/observation.ts";
import type { SandboxContext } from "../sandbox/runtime.ts";
import type { WorkFile } from "../sandbox/workdir.ts";

export interface VisibleCase {
  testCase: Case;
  /** As the student reads it. */
  input: string;
  /** As a snippet. A program has none. */
  code?: string;
  /** What it got in the real run. A generated case, or one that did not run, has none. */
  status?: Status;
  /** It asks for something that the student has not written. */
  isMissing?: boolean;
}

export interface VisibleContext {
  context: Context;
  setup?: string;
  cases: VisibleCase[];
}

/** All that the search for causes may know. It holds nothing of a hidden case. */
export interface DiagnosisInput {
  program: Program;
  contexts: VisibleContext[];
  reference: () => Promise<Program | undefined>;
  /** Other right solutions. */
  alternatives: (() => Promise<Program | undefined>)[];
  starters: SourceFile[];
  passes: (testCase: Case, context: Context, observation: CaseObservation) => Promise<boolean>;
  sandboxContext: SandboxContext;
  workdir: WorkFile[];
  memoryLimit: number;
  deadline?: number;
}
