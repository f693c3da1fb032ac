import { buildId } from "../../installation.ts";
import { type JobContext, storedExerciseOf } from "../jobs/job-context.ts";
import { changeCourse } from "../models/courses.ts";
import { changeExercise } from "../models/exercises.ts";

/** Grades the references of one exercise that has changed since that was done. Resolves to whether there was one. */
export async function checkNextReference(
  { database, grading }: Pick<JobContext, "database" | "grading">,
  courses: string[],
): Promise<boolean> {
  const row = await database
    .selectFrom("exercises")
    .select(["key", "course"])
    .where("course", "in", courses)
    .where("state", "=", "listed")
    .where("build", "=", buildId())
    .whereRef("reference_stamp", "!=", "stamp")
    .orderBy("position")
    .limit(1)
    .executeTakeFirst();
  const exercise = row && (await storedExerciseOf(database, row.key));
  if (!row || !exercise) return false;
  const fault = await grading.call("referenceFault", exercise);
  const changes = { reference_stamp: exercise.stamp, reference_fault: fault ?? null };
  // Only a fault is news to the other sites.
  if (fault)
    await changeCourse(database, row.course, (transaction) => changeExercise(transaction, row.key, changes));
  else await changeExercise(database, row.key, changes);
  return true;
}
