import type { Column, LayoutReader } from "../layout.ts";
import { oneOf } from "../words.ts";

const isEndOfLine = oneOf("End-of-Line Indicator");
/** As in `Week 1 Points Grade <Numeric MaxPoints:10 Weight:5>`. An import may leave out the last part. */
const ITEM = /^(.*) Points Grade(?: ?<([^<>]*)>)?$/is;

export const readBrightspace: LayoutReader = ({ rows }, plain) => {
  if (!plain.some(({ heading }) => isEndOfLine(heading) || /MaxPoints:/i.test(heading))) return undefined;
  const columns = plain.map((column): Column => {
    if (column.role) return column;
    const [, title, details = "Numeric"] = ITEM.exec(column.heading) ?? [];
    if (title === undefined)
      return { ...column, refusal: "is no Points Grade, so Brightspace takes no points in it" };
    if (!/^numeric\b/i.test(details)) return { ...column, title, refusal: "is not a numeric item" };
    return { ...column, title, maximum: /Max ?Points: ?(\S+)/i.exec(details)?.[1], forMarks: "yes" };
  });
  return { system: "brightspace", columns, rows };
};
