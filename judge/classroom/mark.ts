import { type Mark, type Task, markOf, withCredit } from "../gradebook/marks.ts";
import type { Report } from "../report/schema.ts";

interface Work {
  part: Task;
  report?: Report;
  /** Their folder or zip holds no file at all. */
  isEmpty?: boolean;
  late?: { credit?: number };
}

/** While a person still has points to give, the mark is blank. The teacher's `adjusted` points are the whole mark. */
export function markOfWork({ part, report, isEmpty, late }: Work, adjusted: number | undefined): Mark {
  const mark = markOf(report, part, adjusted);
  const credit = late?.credit ?? 100;
  if (adjusted !== undefined || mark.earned === undefined) return mark;
  if (!report?.manual?.points) return { ...mark, earned: withCredit(mark.earned, credit) };
  return isEmpty || credit === 0 ? { ...mark, earned: 0 } : { ...mark, status: "waiting", earned: undefined };
}
