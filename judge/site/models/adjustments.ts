// A mark that staff set, in place of the judge's.
import { HttpError, notFound } from "../http-error.ts";
import type { Database, ExerciseRow, MarkOwner } from "../store/tables.ts";
import { fitText } from "./comments.ts";
import { type Author, refuseUnseenChange } from "./mark-entries.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import { rulesOf } from "./standing.ts";

interface NewAdjustment {
  owner: MarkOwner;
  author: Author;
  /** How many entries of its history the author has read. */
  seen: number;
  /** Without it, the judge's mark counts again. */
  mark?: { points: number | undefined; reason: string };
}

export function adjustMark(database: Database, { owner, author, seen, mark }: NewAdjustment): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const [exercise = notFound()] = await lockMarks(transaction, owner.user_key, [owner.exercise]);
    const { worth } = rulesOf(exercise);
    if (mark && !(mark.points !== undefined && mark.points >= 0 && mark.points <= worth))
      throw new HttpError(400, (words) => words.unfitPoints(worth));
    const row = mark && { ...owner, points: mark.points!, possible: worth, reason: fitText(mark.reason) };
    await refuseUnseenChange(transaction, owner, author, seen);
    const { numDeletedRows } = await transaction
      .deleteFrom("adjustments")
      .where((own) => own.and(owner))
      .executeTakeFirst();
    if (row) await transaction.insertInto("adjustments").values(row).execute();
    else if (!numDeletedRows) return;
    await recordMarks(transaction, exercise, [owner.user_key], {
      reason: row ? { kind: "set", text: row.reason } : { kind: "unset" },
      author,
    });
  });
}

/**
 * Release 0.2.0 kept no `points` for an exercise that had left, so what its marks by hand were out of is not known.
 * Call it when such an exercise gets a place again. They are then out of that place's `points`, as in that release.
 */
export async function placeUnlistedAdjustments(
  transaction: Database,
  exercise: ExerciseRow,
  points: number | null,
): Promise<void> {
  if (points === null || rulesOf(exercise).series.number > 0) return;
  const setSince = transaction
    .selectFrom("mark_entries")
    .select("user_key")
    .where("exercise", "=", exercise.key)
    .where("reason", "like", '{"kind":"set"%');
  await transaction
    .updateTable("adjustments")
    .set({ possible: points })
    .where("exercise", "=", exercise.key)
    .where("user_key", "not in", setSince)
    .execute();
}
