// The points that staff give for a rubric's items and for answers in words.
import { isDeepStrictEqual } from "node:util";
import type { ManualItem } from "../../plan/manual.ts";
import { excerpt } from "../../value/show.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { Database, MarkOwner } from "../store/tables.ts";
import { readStanding } from "./mark-basis.ts";
import { type Author, refuseUnseenChange } from "./mark-entries.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import { creditOf, isSettled, itemPoints, rulesOf } from "./standing.ts";

interface NewRubricMark {
  owner: MarkOwner;
  author: Author;
  /** How many entries of its history the author has read. */
  seen: number;
  /** By id. Null takes the points back, and an item that is missing keeps its own. */
  points: Record<string, number | null>;
  /** The attempt that the author has read. */
  submission?: string;
}

function refuseUnfit(items: ManualItem[], points: NewRubricMark["points"]): void {
  for (const [id, given] of Object.entries(points)) {
    const item = items.find((own) => own.id === id);
    if (!item)
      throw new HttpError(400, (words) =>
        words.noSuchItem(excerpt(id, 50), items.map((own) => own.id).join(", ") || "–"),
      );
    if (given !== null && !(given >= 0 && given <= item.points))
      throw new HttpError(400, (words) => `${id}: ${words.unfitPoints(item.points)}`);
  }
}

export function giveRubricPoints(
  database: Database,
  { owner, author, seen, points, submission }: NewRubricMark,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const [exercise = notFound()] = await lockMarks(transaction, owner.user_key, [owner.exercise]);
    const rules = rulesOf(exercise);
    refuseUnfit(rules.items, points);
    await refuseUnseenChange(transaction, owner, author, seen);
    const { attempts, extension, rubric, counted, later } = await readStanding(transaction, owner.user_key, {
      ...rules,
      key: exercise.key,
    });
    // Points for only some items can mean only the attempt that has the others.
    const isWhole = rules.items.every(({ id }) => Object.hasOwn(points, id));
    const attempt = submission ? attempts.find(({ id }) => id === submission) : (isWhole && later) || counted;
    if (!attempt || !isSettled(attempt) || creditOf(attempt, rules.series, extension) === 0)
      throw new HttpError(409, (words) => words.nothingToMark);
    const kept = rubric?.submission === attempt.id ? rubric : undefined;
    const given = Object.fromEntries(
      rules.items.flatMap((item) => {
        const own = Object.hasOwn(points, item.id) ? points[item.id] : itemPoints(kept, item);
        return typeof own === "number" ? [[item.id, { points: own, possible: item.points }]] : [];
      }),
    );
    // Whoever marks an earlier attempt on the page has seen the later ones in its list.
    const attemptsSeen =
      submission || attempt === later ? attempts.length : (kept?.attempts_seen ?? attempt.number);
    if (kept?.attempts_seen === attemptsSeen && isDeepStrictEqual(kept.given, given)) return;
    await transaction
      .deleteFrom("rubric_marks")
      .where((own) => own.and(owner))
      .execute();
    if (Object.keys(given).length > 0)
      await transaction
        .insertInto("rubric_marks")
        .values({
          ...owner,
          submission: attempt.id,
          attempts_seen: attemptsSeen,
          given: JSON.stringify(given),
        })
        .execute();
    else if (!rubric) return;
    const reason = {
      kind: "rubric",
      number: attempt.number,
      points: Object.entries(given).map(([id, own]): [string, number] => [id, own.points]),
    } as const;
    await recordMarks(transaction, exercise, [owner.user_key], { reason, author });
  });
}
