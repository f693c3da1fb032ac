// Stores an exercise's next version, if that works.
import path from "node:path";
import v8 from "node:v8";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { digestOf, exerciseFingerprint } from "../../engine/exercise/fingerprint.ts";
import { readExercise, readReferences } from "../../engine/exercise/read.ts";
import { showPlace } from "../../files/input-error.ts";
import { taskOf } from "../../gradebook/marks.ts";
import { buildId } from "../../installation.ts";
import { LANGUAGES } from "../../messages/language.ts";
import { manualItemsOf } from "../../plan/manual.ts";
import { type Plan, suitesOf } from "../../plan/plan.ts";
import type { JobContext } from "../jobs/job-context.ts";
import type { StoredExercise } from "../jobs/tasks.ts";
import { exercisesWithWork } from "../models/class-marks.ts";
import { changeCourse } from "../models/courses.ts";
import { changeExercise, countingPlanOf } from "../models/exercises.ts";
import { lockAllMarks, pendingCause } from "../models/marks.ts";
import { rulesOf } from "../models/standing.ts";
import { pack } from "../store/packing.ts";
import type { Database, ExerciseRow } from "../store/tables.ts";
import { differs } from "./listing.ts";
import { type ReadContent, readStudentContent } from "./student-content.ts";

interface VersionSource {
  key: string;
  course: string;
  location: string;
  /** Its statement may have changed. */
  isTouched: boolean;
}

export interface ReadVersion {
  /** The checks, generators, modules and references that its plan uses. */
  files: string[];
  statementWarnings: string[];
}

type Stores = Pick<JobContext, "database" | "grading">;

async function storeContent(
  transaction: Database,
  key: string,
  content: Buffer,
  read: ReadContent,
): Promise<void> {
  const row = { content, student_content: pack(read.content) };
  await transaction
    .insertInto("exercise_contents")
    .values({ exercise: key, ...row })
    .onConflict((old) => old.column("exercise").doUpdateSet(row))
    .execute();
  await transaction.deleteFrom("exercise_media").where("exercise", "=", key).execute();
  for (const media of read.media)
    await transaction
      .insertInto("exercise_media")
      .values({ exercise: key, ...media })
      .execute();
}

/** Once students have attempts, the exercise keeps its worth until a regrade. */
async function worthChanges(
  transaction: Database,
  { key, course }: VersionSource,
  plan: Pick<ExerciseRow, "plan_points" | "plan_items">,
): Promise<Partial<ExerciseRow>> {
  const [row] = await lockAllMarks(transaction, [key]);
  const changes = countingPlanOf(plan);
  const weights = (own: ExerciseRow): string =>
    JSON.stringify([own.counted_points, rulesOf(own).items.map(({ id, points }) => [id, points])]);
  // Other words for an item move no mark.
  if (weights(row!) === weights({ ...row!, ...changes })) return changes;
  if ((await exercisesWithWork(transaction, course, "attempts")).has(key)) return {};
  return { ...changes, ...pendingCause({ reason: { kind: "plan" } }) };
}

/** Rejects if the exercise does not work. `earlier` is what the last reading gave. */
export async function storeVersion(
  { database, grading }: Stores,
  source: VersionSource,
  earlier: ReadVersion | undefined,
): Promise<ReadVersion> {
  const { key, course, location, isTouched } = source;
  const row = await database
    .selectFrom("exercises")
    .selectAll()
    .where("key", "=", key)
    .executeTakeFirstOrThrow();
  const exercise = readExercise(location);
  const { plan, teacherFiles, library, alternatives, starters } = exercise;
  const fingerprint = exerciseFingerprint(exercise, undefined, []);
  const references = readReferences(exercise.layout, library, plan);
  // These move no mark, so they are in the stamp and not in the version.
  const aids = [references, alternatives, starters];
  const stamp = digestOf(JSON.stringify([fingerprint, path.resolve(location), ...aids]));
  const read = (isTouched || !earlier || stamp !== row.stamp) && readStudentContent(key, location, exercise);
  const statementWarnings = read ? read.warnings : earlier!.statementWarnings;
  const warningsOf = (own: Plan): string =>
    JSON.stringify([
      ...own.warnings.map(({ place, text }) => `${showPlace(place)}: ${text}`),
      ...statementWarnings,
    ]);
  const hasSuites = suitesOf(plan).length > 0;
  // Only listing a suite's tests gives its warnings, so an unchanged one keeps those that it had.
  let warnings = hasSuites ? row.warnings : warningsOf(plan);
  if (read && differs(row, { stamp, student_stamp: read.stamp, build: buildId() })) {
    const stored = (own: Exercise): Buffer => v8.serialize({ ...own, references } satisfies StoredExercise);
    const listed = hasSuites
      ? await grading.call("list", {
          id: key,
          version: fingerprint,
          stamp: `${stamp} unlisted`,
          load: async () => stored(exercise),
        })
      : exercise;
    // Another reference can give a suite other tests.
    const version = hasSuites ? exerciseFingerprint(listed, undefined, []) : fingerprint;
    const content = stored(listed);
    warnings = warningsOf(listed.plan);
    if (version !== row.version)
      await grading.call("check", { id: key, version, stamp, load: async () => content });
    const points = {
      plan_points: taskOf(key, listed.plan).possible,
      plan_items: JSON.stringify(manualItemsOf(plan)),
    };
    const titles = JSON.stringify(
      Object.fromEntries(LANGUAGES.map((own) => [own, read.content.statements[own].title])),
    );
    await changeCourse(database, course, async (transaction) => {
      const worth = await worthChanges(transaction, source, points);
      await storeContent(transaction, key, content, read);
      await changeExercise(transaction, key, {
        ...worth,
        ...points,
        version,
        stamp,
        student_stamp: read.stamp,
        build: buildId(),
        titles,
        warnings,
        problem: null,
      });
    });
  } else if (differs(row, { warnings, problem: null }))
    await changeCourse(database, course, (transaction) =>
      changeExercise(transaction, key, { warnings, problem: null }),
    );
  return {
    files: [
      ...teacherFiles.keys(),
      ...plan.tabs
        .flatMap(({ suite, catches }) => suite?.files ?? catches?.faults ?? [])
        .flatMap(({ file }) => file ?? []),
      ...library.packages.manifests,
      ...library.modules.map(({ file }) => file),
    ],
    statementWarnings,
  };
}
