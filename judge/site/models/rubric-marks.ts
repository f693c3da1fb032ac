// The points that staff give for a rubric's items and for answers in words.
import { isDeepStrictEqual } from "node:util";
import type { ManualItem } from "../../plan/manual.ts";
import { excerpt } from "../../value/show.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { Database, MarkOwner } from "../store/tables.ts";
import { readStanding } from "./mark-basis.ts";
import { type Author, refuseUnseenChange } from "./mark-entries.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import { creditOf, isLate } from "./series-rules.ts";
import {
  type Attempt,
  type MarkRules,
  type RubricMark,
  type Standing,
  chosenAttempt,
  isSettled,
  itemPoints,
  pointsFor,
  rulesOf,
} from "./standing.ts";

interface NewRubricMark {
  owner: MarkOwner;
  author: Author;
  /** How many entries of its history the author has read. */
  seen: number;
  /** By id. Null takes the points back, and an item that is missing keeps its own. */
  points: Record<string, number | null>;
  /** The attempt that the author has read. */
  submission?: string;
  /** The number of the last attempt that the author knew of. */
  lastSeen?: number;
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

/** A late attempt takes the place of an earlier one that is marked only if it earns more after its credit. */
function lowersMark(standing: Standing, attempt: Attempt, rubric: RubricMark, rules: MarkRules): boolean {
  const { counted, deadline, extension } = standing;
  return (
    counted !== undefined &&
    counted.id === standing.rubric?.submission &&
    counted.number < attempt.number &&
    isLate(attempt, deadline) &&
    pointsFor(attempt, { attempts: [], extension, rubric }, rules) <= pointsFor(counted, standing, rules)
  );
}

export function giveRubricPoints(
  database: Database,
  { owner, author, seen, points, submission, lastSeen }: NewRubricMark,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const [exercise = notFound()] = await lockMarks(transaction, owner.user_key, [owner.exercise]);
    const rules = rulesOf(exercise);
    refuseUnfit(rules.items, points);
    await refuseUnseenChange(transaction, owner, author, seen);
    const standing = await readStanding(transaction, owner.user_key, { ...rules, key: exercise.key });
    const { attempts, extension, rubric, counted, later } = standing;
    // Points for only some items can mean only the attempt that has the others.
    const isWhole = rules.items.every(({ id }) => Object.hasOwn(points, id));
    const meant = isWhole && later && later === chosenAttempt(standing, rules) ? later : counted;
    const attempt = submission ? attempts.find(({ id }) => id === submission) : meant;
    if (!attempt || !isSettled(attempt) || creditOf(attempt, rules.series, extension) === 0)
      throw new HttpError(409, (words) => words.nothingToMark);
    const kept = rubric?.submission === attempt.id ? rubric : undefined;
    const given = Object.fromEntries(
      rules.items.flatMap((item) => {
        const own = Object.hasOwn(points, item.id) ? points[item.id] : itemPoints(kept, item);
        return typeof own === "number" ? [[item.id, { points: own, possible: item.points }]] : [];
      }),
    );
    // One that earns nothing now is news again once a later deadline lets it count.
    const newest = attempts.findLast(
      (own) => isSettled(own) && creditOf(own, rules.series, extension) > 0,
    )!.number;
    const attemptsSeen = Math.min(
      newest,
      lastSeen ?? (kept && !isWhole && !submission ? kept.attempts_seen : newest),
    );
    if (kept?.attempts_seen === attemptsSeen && isDeepStrictEqual(kept.given, given)) return;
    const wanted = { submission: attempt.id, attempts_seen: attemptsSeen, given };
    const stored = lowersMark(standing, attempt, wanted, rules) ? rubric! : wanted;
    await transaction
      .deleteFrom("rubric_marks")
      .where((own) => own.and(owner))
      .execute();
    if (Object.keys(stored.given).length > 0)
      await transaction
        .insertInto("rubric_marks")
        .values({
          ...owner,
          submission: stored.submission,
          attempts_seen: attemptsSeen,
          given: JSON.stringify(stored.given),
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
