import type { SourceFile } from "../analysis/source-file.ts";
import type { Program } from "../compile/program.ts";
import type { Case, Context } from "../plan/plan.ts";
import type { Status } from "../report/status.ts";
import type { CaseObservation } from "../sandbox/observation.ts";
import type { SandboxContext } from "../sandbox/runtime.ts";
import type { CaseScript, ContextScript } from "../sandbox/script.ts";

export interface VisibleCase {
  testCase: Case;
  /** As the student reads it. */
  input: string;
  /** As a snippet. A program has none, and it is empty for a case whose input is no code. */
  code?: string;
  /** What it got in the real run. A generated case, or one that did not run, has none. */
  status?: Status;
  /** It asks for something that the student has not written. */
  isMissing?: boolean;
}

/** A file of tests. They share one load, so each runs after those before it. */
export interface VisibleSuite {
  /** The submission. A test has no input to vary, so the reference has nothing to add and never runs it. */
  program: Program;
  /** A context that loads the file with this code for the student's, and runs its tests up to the last of `tests`. */
  scriptFor(code: [module: string, code: string][], tests: CaseScript[]): Promise<ContextScript | undefined>;
  /** Whether the load gave the tests that the judge knows. */
  hasTests(load: CaseObservation): boolean;
  /** Of the tests, to tell which built-ins they can change. */
  code: string;
}

/** With a `suite`, its one case is a test of that. */
export interface SearchScript extends ContextScript {
  suite?: VisibleSuite;
}

export interface VisibleContext {
  context: Context;
  cases: VisibleCase[];
  /** For these cases, or for copies of them with another `input` or `stdin`. */
  scriptFor: (cases: VisibleCase[]) => SearchScript;
}

/** All that the search for causes may know. It holds nothing of a hidden case. */
export interface DiagnosisInput {
  program: Program;
  contexts: VisibleContext[];
  reference: () => Promise<Program | undefined>;
  /** Other right solutions. */
  alternatives: (() => Promise<Program | undefined>)[];
  starters: SourceFile[];
  /** False where the code is handed objects of a page or a server, through which it could reach a borrowed piece. */
  mayBorrow: boolean;
  passes: (testCase: Case, context: Context, observation: CaseObservation) => Promise<boolean>;
  sandboxContext: SandboxContext;
  memoryLimit: number;
  deadline?: number;
}
