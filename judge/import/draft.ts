// What every reader of TypeScript tests makes, and `write.ts` turns into a testplan.
import type { Place } from "../files/input-error.ts";
import type { Framework } from "../value/frameworks.ts";

interface DraftConfig {
  tolerance?: { relative: number; absolute: number; strict?: boolean };
  strictOutput?: boolean;
  unordered?: boolean;
  looseObjects?: boolean;
  looseErrors?: boolean;
  awaitResults?: boolean;
  allOrNothing?: boolean;
  timeLimit?: number;
  setup?: string;
}

/** Its keys are those of a testplan's case. Code is TypeScript, and so is `return`, which must be a literal. */
export interface DraftCase {
  /** In the file that it came from. */
  line: number;
  expression?: string;
  statement?: string;
  stdin?: string;
  return?: string;
  /** In place of `return`, for a value that has no literal: its YAML, on one line. */
  returnYaml?: string;
  check?: string;
  exception?: {
    message?: string;
    contains?: string;
    matches?: string;
    instanceOf?: string;
    types?: { typescript: string };
  };
  stdout?: string | { data: string; config: Record<string, boolean> };
  weight?: number;
  config?: DraftConfig;
}

export interface DraftContext {
  title?: string;
  config?: DraftConfig;
  cases: DraftCase[];
}

/** What a test file takes from the student's code. */
export interface StudentName {
  /** As the test file calls it. */
  local: string;
  /** The name of the export, `default`, or `*` for the whole module. */
  exported: string;
}

export interface DraftSuite {
  /** The test file, and then its helpers. */
  files: { path: string; content: string }[];
  framework?: Framework;
  /** The folder beside the plan that has the files. Without one, the plan holds them itself. */
  folder?: string;
  names: StudentName[];
}

export interface DraftPlan {
  config?: DraftConfig & { page?: string; packages?: string[]; typecheck?: "error" };
  /** A tab with a suite has no contexts. */
  tabs: { name: string; hidden?: boolean; contexts: DraftContext[]; suite?: DraftSuite }[];
  /** `written` is what the testplan quotes in a comment. Without it, that is the line at `place`. */
  leftOut: { place: Place; reason: string; written?: string[] }[];
  /** What is kept, and may not ask what the teacher means. */
  warnings: { place: Place; text: string }[];
  /** What the teacher may like to know, and need not mend. */
  notes?: { place: Place; text: string }[];
}

export const casesIn = ({ tabs }: Pick<DraftPlan, "tabs">): DraftCase[] =>
  tabs.flatMap(({ contexts }) => contexts.flatMap(({ cases }) => cases));
