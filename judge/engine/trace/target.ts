// Which case a trace is of. No hidden case gets past this file, unless staff ask for it.
import type { Context, Tab } from "../../plan/plan.ts";
import type { TraceRefusal } from "../../report/trace/trace.ts";
import type { Exercise } from "../exercise/exercise.ts";

export interface TraceTarget {
  tab: Tab;
  /** Undefined for a generated case, whose input depends on the submission. */
  context?: Context;
  /** Its place in the context. */
  index: number;
  isHidden: boolean;
}

/** In the report's order. A question has its place there, and nothing to run. */
function targetsIn(tab: Tab): (TraceTarget | undefined)[] {
  const { questions, contexts, generator, suite } = tab;
  if (questions) return questions.filter(({ answer }) => answer).map(() => undefined);
  // Tests share their file, so one that is hidden hides them all.
  const hidesAll = suite !== undefined && (suite.settings.hidden || contexts.some(({ hidden }) => hidden));
  return [
    ...contexts.flatMap((context) =>
      context.cases.map((_, index) => ({ tab, context, index, isHidden: context.hidden || hidesAll })),
    ),
    ...(generator ? [{ tab, index: 0, isHidden: generator.hidden }] : []),
  ];
}

/** `number` counts from 1. */
export function targetOf(exercise: Exercise, number: number, isStaff: boolean): TraceTarget | TraceRefusal {
  const all = exercise.plan.tabs.flatMap(targetsIn);
  if (number < 1 || number > all.length) return { refusal: "no-case" };
  const target = all[number - 1];
  if (!target) return { refusal: "runs-nothing" };
  if (target.isHidden && !isStaff) return { refusal: "hidden" };
  const { tab, context, index } = target;
  const isAboutTypes =
    context?.cases[index]!.action.kind === "types" ||
    (tab.suite && exercise.suites!.get(tab.suite)!.files[0]!.facts!.types);
  // The steps of a student's tests would tell the faults that they run on.
  return isAboutTypes || tab.catches ? { refusal: "runs-nothing" } : target;
}
