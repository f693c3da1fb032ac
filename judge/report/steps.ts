import { isShown } from "./report.ts";
import type { ShownCase, TabReport } from "./schema.ts";

const MAX_SET_UP = 40;

/** A case with its place in its context, where the cases before it are its set-up. */
export interface CaseInContext {
  testCase: ShownCase;
  /** The context's title. */
  title?: string;
  context: ShownCase[];
  /** Its place in the context, from 0. */
  index: number;
  /** Its place in the tab, from 1. */
  number: number;
}

/** Cases in the order in which they ran. A number stands for so many that are left out. */
export type SetUp = (ShownCase | number)[];

export function stepsIn(tab: TabReport): CaseInContext[] {
  let number = 0;
  return tab.contexts.flatMap(({ description: title, cases }) => {
    const first = number + 1;
    number += cases.length;
    const context = cases.filter(isShown);
    return context.map((testCase, index) => ({ testCase, title, context, index, number: first + index }));
  });
}

/** What ran before a step. If `previous` is of the same context, only what ran between the two. */
export function earlierCases({ context, index }: CaseInContext, previous?: CaseInContext): ShownCase[] {
  return context
    .slice(previous?.context === context ? previous.index + 1 : 0, index)
    .filter(({ standsAlone }) => !standsAlone);
}

/** More than `room` cases are cut to the first, the declarations, what renders a component, and the last few. */
export function shortened(cases: ShownCase[], room: number): SetUp {
  if (cases.length <= room) return cases;
  const tail = Math.ceil(room / 2);
  const lastFew = cases.length - tail;
  // Declarations are looked for only near the start. This runs for each case, so a full search would be quadratic.
  const head = cases.slice(0, Math.min(lastFew, MAX_SET_UP));
  const first = [...head.keys()].filter(
    (at) => at === 0 || /^((let|const|var) |render\()/.test(head[at]!.input),
  );
  const kept = [...first.slice(0, room), ...Array.from({ length: tail }, (_, at) => lastFew + at)];
  return kept.flatMap((at, index) => {
    const gap = at - (kept[index - 1] ?? -1) - 1;
    return gap > 0 ? [gap, cases[at]!] : [cases[at]!];
  });
}

/** As `earlierCases`, but bounded, since a page may repeat it for each of thousands of cases. */
export function setUpOf(step: CaseInContext, previous?: CaseInContext): SetUp {
  return shortened(earlierCases(step, previous), MAX_SET_UP);
}
