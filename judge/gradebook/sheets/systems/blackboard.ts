import type { Role } from "../headings.ts";
import type { Column, LayoutReader } from "../layout.ts";

/** As in `Week 1 [Total Pts: 10 Score] |123`. The words are in the teacher's language. */
const ITEM = /^(.*)\[[^[\]:]*:([^[\]]*)\] ?\| ?\d+$/s;
const NOT_POINTS = /percent|procent|letter|te(x|ks)t|complete|voltooid/i;
const FIRST_COLUMNS: Role[] = ["last", "first", "userName", "id"];

export const readBlackboard: LayoutReader = ({ rows }, plain) => {
  const firstItem = plain.findIndex(({ heading }) => ITEM.test(heading));
  if (firstItem < 0) return undefined;
  const goByPlace = firstItem >= 3 && !plain.some(({ role }) => role === "userName");
  const columns = plain.map((column, at): Column => {
    const [, name, details] = ITEM.exec(column.heading) ?? [];
    if (name === undefined || details === undefined) {
      const role = column.role ?? (goByPlace && at < firstItem ? FIRST_COLUMNS[at] : undefined);
      return { ...column, role };
    }
    const [title, points] = [name.trim(), details.trim()];
    // A total has "up to" before its points.
    if (!/^\d/.test(points)) return { ...column, title, refusal: "is one that Blackboard works out itself" };
    const maximum = NOT_POINTS.test(points) ? points : points.split(" ")[0];
    return { ...column, title, maximum, forMarks: "yes" };
  });
  return { system: "blackboard", columns, rows };
};
