import { type Mark, type Task, markOf } from "../gradebook/marks.ts";
import type { Report } from "../report/schema.ts";

interface Work {
  part: Task;
  report?: Report;
  /** Their folder or zip holds no file at all. */
  isEmpty?: boolean;
}

/** While a person still has points to give, the mark is blank. The teacher's `adjusted` points are the whole mark. */
export function markOfWork({ part, report, isEmpty }: Work, adjusted: number | undefined): Mark {
  const mark = markOf(report, part, adjusted);
  if (!report?.manual?.points || adjusted !== undefined) return mark;
  return isEmpty ? { ...mark, earned: 0 } : { ...mark, status: "waiting", earned: undefined };
}
