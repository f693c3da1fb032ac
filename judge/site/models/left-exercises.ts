// What a teacher can do with an exercise that has left the course.
import { HttpError } from "../http-error.ts";
import type { Database, ExerciseRow, ExerciseState } from "../store/tables.ts";
import { placeUnlistedAdjustments } from "./adjustments.ts";
import { exercisesWithWork } from "./class-marks.ts";
import { changeCourse } from "./courses.ts";
import { changeExercise } from "./exercises.ts";
import type { Author } from "./mark-entries.ts";
import { lockAllMarks, pendingCause } from "./marks.ts";
import { mergeWork } from "./merge-work.ts";

const HAS_LEFT: ExerciseState[] = ["left", "unlisted", "retired"];

/** A retired exercise keeps its work, and no longer counts. `left` makes it count again. */
export function setLeftState(
  database: Database,
  course: string,
  key: string,
  state: "left" | "retired",
): Promise<void> {
  return changeCourse(database, course, async (transaction) => {
    const [row] = await lockAllMarks(transaction, [key]);
    if (!HAS_LEFT.includes(row!.state)) throw new HttpError(409, (words) => words.hasNotLeft);
    await changeExercise(transaction, key, { state });
  });
}

/** Its work becomes that of `to`. An exercise without attempts takes over its worth, so that no mark moves. */
export function linkExercise(
  database: Database,
  course: string,
  { from, to, author }: { from: string; to: string; author: Author },
): Promise<void> {
  return changeCourse(database, course, async (transaction) => {
    const rows = await lockAllMarks(transaction, [from, to]);
    const [left, target] = [from, to].map((key) => rows.find((row) => row.key === key)!) as [
      ExerciseRow,
      ExerciseRow,
    ];
    if (!HAS_LEFT.includes(left.state) || target.state !== "listed")
      throw new HttpError(409, (words) => words.hasNotLeft);
    const hasAttempts = (await exercisesWithWork(transaction, course, "attempts")).has(to);
    await placeUnlistedAdjustments(transaction, left, target.points);
    await mergeWork(transaction, "exercise", from, to);
    await transaction
      .updateTable("regrades")
      .set({ state: "discarded" })
      .where("exercise", "in", [from, to])
      .where("state", "=", "open")
      .execute();
    await transaction.updateTable("regrades").set({ exercise: to }).where("exercise", "=", from).execute();
    await changeExercise(transaction, from, { state: "gone", plan_hash: null });
    await changeExercise(transaction, to, {
      ...(!hasAttempts && {
        counted_points: left.counted_points,
        counted_items: left.counted_items,
        released_at: left.released_at,
      }),
      extra_minutes: Math.max(left.extra_minutes, target.extra_minutes),
      ...pendingCause({ reason: { kind: "link", from: left.path }, author }),
    });
  });
}
