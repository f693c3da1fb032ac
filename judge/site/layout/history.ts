// The entries of a mark, in words.
import { writeMoment } from "../../course/dates.ts";
import { type Content, markup } from "../../report/html/markup.ts";
import type { CourseContext } from "../http/context.ts";
import type { MarkEntry, MarkReason } from "../models/mark-entries.ts";
import { extensionTags, moment, points, table } from "./parts.ts";

export function reasonText({ words: { history }, course }: CourseContext, reason: MarkReason): string {
  switch (reason.kind) {
    case "attempt":
      return history.attempt(reason.number);
    case "set":
      return reason.text;
    case "rubric":
      return history.rubric(reason.number, reason.points.map((pair) => pair.join(" ")).join(", ") || "–");
    case "upgrade":
      return reason.text ?? history.upgrade;
    case "link":
    case "merge":
      return history[reason.kind](reason.from);
    case "extension": {
      const parts = [
        reason.deadline > 0 && history.until(writeMoment(new Date(reason.deadline), course.timezone, "end")),
        reason.attempts > 0 && history.moreAttempts(reason.attempts),
        reason.minutes > 0 && history.moreMinutes(reason.minutes),
      ].filter(Boolean);
      return parts.length > 0 ? history.extension(parts.join(", ")) : history.noExtension;
    }
    default:
      return history[reason.kind];
  }
}

export function historyTable(context: CourseContext, entries: MarkEntry[]): Content {
  const { history } = context.words;
  const row = ({ at: time, by, reason, points: earned, possible }: MarkEntry): Content[] => [
    [moment(context, time), markup`<small>${by}</small>`],
    reason.kind === "extension" && reason.deadline > 0
      ? [history.extension(""), extensionTags(context, reason)]
      : reasonText(context, reason),
    points(context, { earned, possible }),
  ];
  return (
    entries.length > 0 &&
    markup`<h2>${history.title}</h2>${table([history.when, history.why, history.mark], entries.toReversed().map(row), "attempts history")}`
  );
}
