import type { SourceFile, SourceLanguage } from "../../analysis/source-file.ts";
import type { Library } from "../../compile/library.ts";
import type { Sources } from "../../compile/program.ts";
import type { Snippet } from "../../compile/snippet.ts";
import type { Layout } from "../../plan/layout.ts";
import type { Action, Plan, RootConfig, Suite } from "../../plan/plan.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import type { PreparedSuite } from "../suites/prepared.ts";

/** An exercise that has been read and checked. It is all in memory, never changes, and serves any number of submissions. */
export interface Exercise {
  layout: Layout;
  plan: Plan;
  workdir: WorkFile[];
  /** The teacher's modules and the packages. */
  library: Library;
  /** The cases that the teacher wrote in TypeScript or JavaScript, compiled. */
  snippets: Map<Action, Record<SourceLanguage, Snippet>>;
  /** The checks, generators and references that the plan names, by path. */
  teacherFiles: Map<string, Sources>;
  /** The search for causes holds its repairs against this, and it shows which files the visible cases need. */
  reference?: Sources;
  /** Other right solutions, from which that search borrows. They are as secret as the reference. */
  alternatives?: Sources[];
  /** The starter's code, by which that search knows a function that the student has not begun. */
  starters?: SourceFile[];
  /** Set once the `Grader` has listed the tests of its suites. Until then, the plan has no cases for those. */
  suites?: Map<Suite, PreparedSuite>;
  /** Every name that the testplan uses, in each spelling. */
  names: Set<string>;
}

export function withConfig(exercise: Exercise, changes: Partial<RootConfig>): Exercise {
  const { plan } = exercise;
  return { ...exercise, plan: { ...plan, config: { ...plan.config, ...changes } } };
}

/** The exercise with only its cases: no type check, lint or rules. */
export function casesOnly(exercise: Exercise): Exercise {
  const rules = { forbid: [], require: [] };
  const { plan } = withConfig(exercise, { typecheck: "skip", lint: false, ...rules });
  return { ...exercise, plan: { ...plan, tabs: plan.tabs.map((tab) => ({ ...tab, rules })) } };
}

/** The exercise with only its visible cases, or only its hidden ones. */
export function withOnly(exercise: Exercise, sort: "visible" | "hidden"): Exercise {
  const isKept = ({ hidden }: { hidden: boolean }): boolean => hidden === (sort === "hidden");
  const tabs = exercise.plan.tabs.map(({ contexts, generator, ...tab }) => ({
    ...tab,
    contexts: contexts.filter(isKept),
    generator: generator && isKept(generator) ? generator : undefined,
  }));
  return { ...exercise, plan: { ...exercise.plan, tabs } };
}
