// What every reader of TypeScript tests makes, and `write.ts` turns into a testplan.
import type { Place } from "../files/input-error.ts";

export interface DraftConfig {
  tolerance?: { relative: number; absolute: number };
  strictOutput?: boolean;
  unordered?: boolean;
  looseObjects?: boolean;
  allOrNothing?: boolean;
  timeLimit?: number;
  setup?: string;
  now?: string;
  timers?: "instant";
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

export interface DraftPlan {
  config?: DraftConfig & { packages?: string[] };
  tabs: { name: string; hidden?: boolean; contexts: DraftContext[] }[];
  /** `written` is what the testplan quotes in a comment. Without it, that is the line at `place`. */
  leftOut: { place: Place; reason: string; written?: string[] }[];
  /** What is kept, and may not ask what the teacher means. */
  warnings: { place: Place; text: string }[];
}

export const casesIn = ({ tabs }: Pick<DraftPlan, "tabs">): DraftCase[] =>
  tabs.flatMap(({ contexts }) => contexts.flatMap(({ cases }) => cases));
