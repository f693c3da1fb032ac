// Makes a good course file the course's next version.
import { sql } from "kysely";
import { groupBy } from "../../collections.ts";
import type { Course } from "../../course/course.ts";
import { exercisesById, nameOf } from "../../course/find.ts";
import { digestOf } from "../../engine/exercise/fingerprint.ts";
import { InputError, showPlace } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { findLayout } from "../../plan/layout.ts";
import { placeUnlistedAdjustments } from "../models/adjustments.ts";
import { exercisesWithWork } from "../models/class-marks.ts";
import { setCourse } from "../models/courses.ts";
import { changeExercise, exerciseRowsOf } from "../models/exercises.ts";
import { lockAllMarks, pendingCause } from "../models/marks.ts";
import type { SiteSeries } from "../models/series-rules.ts";
import { copySittings } from "../models/sittings.ts";
import { countsOf, rulesOf } from "../models/standing.ts";
import { chunksOf } from "../store/chunks.ts";
import { newId } from "../store/packing.ts";
import type { CourseRow, Database, ExerciseRow } from "../store/tables.ts";
import { matchExercises } from "./matching.ts";

export interface PlacedExercise {
  key: string;
  location: string;
  place: Pick<ExerciseRow, "path" | "position" | "series" | "points" | "plan_hash">;
}

export function planHashAt(location: string): string | undefined {
  try {
    return digestOf(readText(findLayout(location).planFile));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** An exercise that the record does not know gets a new key. */
export async function placeExercises(course: Course, known: ExerciseRow[]): Promise<PlacedExercise[]> {
  const hashes = new Map<string, string | undefined>();
  for await (const chunk of chunksOf([...exercisesById(course.folder).values()], 50))
    for (const { id, location } of chunk) hashes.set(id, planHashAt(location));
  const keys = matchExercises(
    known,
    course.exercises.map(({ id }) => ({ path: id, hash: hashes.get(id) })),
    (id) => hashes.get(id),
  );
  const earlierHashes = new Map(known.map((row) => [row.key, row.plan_hash]));
  let position = 0;
  return course.series.flatMap(
    ({ title, opens, deadline, attempts, late, exam, counts, assist, exercises }, index) => {
      const series: SiteSeries = {
        number: index + 1,
        title,
        opens: opens?.getTime(),
        deadline: deadline?.getTime(),
        attempts,
        late: late?.map(({ until, credit }) => ({ until: until.getTime(), credit })),
        exam,
        counts,
        assist,
      };
      return exercises.map(({ id, location, points = null }) => {
        const key = keys.get(id) ?? newId();
        const hash = hashes.get(id) ?? earlierHashes.get(key) ?? null;
        return {
          key,
          location,
          place: { path: id, position: position++, series: JSON.stringify(series), points, plan_hash: hash },
        };
      });
    },
  );
}

/** It is not yet part of the course, so that it can be read first. */
export async function addExercise(
  database: Database,
  course: string,
  { key, place }: PlacedExercise,
): Promise<void> {
  await sql`insert into exercises (key, course, path, state) values (${key}, ${course}, ${place.path}, 'gone')`.execute(
    database,
  );
}

export function differs<Row extends object>(row: Row, changes: Partial<Row>): boolean {
  return Object.entries(changes).some(([name, value]) => row[name as keyof Row] !== value);
}

function movesMarks(before: ExerciseRow, after: ExerciseRow): boolean {
  const [old, next] = [before, after]
    .map(rulesOf)
    .map((own) => JSON.stringify([own.worth, own.series.deadline, own.series.late, countsOf(own)]));
  return old !== next;
}

/** A mark that staff set under 0.2.0 was out of what the course makes its exercise worth. */
async function takeOverMarks(transaction: Database, exercise: ExerciseRow): Promise<Partial<ExerciseRow>> {
  await transaction
    .updateTable("adjustments")
    .set({ possible: rulesOf(exercise).worth })
    .where("exercise", "=", exercise.key)
    .execute();
  return pendingCause({ reason: { kind: "upgrade" } });
}

/** An exercise that joins an exam joins its running sittings, so that they outlast the loss of every other one. */
async function carrySittings(
  transaction: Database,
  known: ExerciseRow[],
  placed: PlacedExercise[],
): Promise<void> {
  const examOf = ({ series }: Pick<ExerciseRow, "series">): string | undefined => {
    const { exam, title }: SiteSeries = JSON.parse(series);
    return exam && title;
  };
  const earlier = groupBy(
    known.filter(({ state }) => state === "listed"),
    examOf,
  );
  for (const { key, place } of placed) {
    const from = (examOf(place) !== undefined && earlier.get(examOf(place))?.map((own) => own.key)) || [];
    if (!from.includes(key)) for (const other of from) await copySittings(transaction, other, key);
  }
}

function courseFacts(course: Course): Partial<CourseRow> {
  return {
    id: course.id ?? nameOf(course.folder),
    has_own_id: course.id === undefined ? 0 : 1,
    has_file: course.file === undefined ? 0 : 1,
    title: course.title.replaceAll("\0", ""),
    timezone: course.timezone,
    warnings: JSON.stringify(course.warnings.map(({ place, text }) => `${showPlace(place)}: ${text}`)),
    proposed_id: null,
    problem: null,
  };
}

export function isListedAs(
  row: CourseRow,
  known: ExerciseRow[],
  course: Course,
  placed: PlacedExercise[],
): boolean {
  const listed = new Map(known.filter(({ state }) => state === "listed").map((own) => [own.key, own]));
  return (
    !differs(row, courseFacts(course)) &&
    listed.size === placed.length &&
    placed.every(({ key, place }) => listed.has(key) && !differs(listed.get(key)!, place))
  );
}

/** Call it in `changeCourse`. */
export async function applyListing(
  transaction: Database,
  row: CourseRow,
  course: Course,
  placed: PlacedExercise[],
): Promise<void> {
  const isUpgrade = row.id === "";
  const places = new Map(placed.map(({ key, place }) => [key, place]));
  const known = await lockAllMarks(
    transaction,
    (await exerciseRowsOf(transaction, row.key)).map(({ key }) => key),
  );
  const worked = await exercisesWithWork(transaction, row.key, "any");
  for (const before of known) {
    const { key, state } = before;
    const place = places.get(key);
    const leaves = state === "listed" || isUpgrade;
    const changes: Partial<ExerciseRow> = place
      ? { ...place, state: "listed" }
      : leaves
        ? {
            state: !worked.has(key) ? "gone" : isUpgrade ? "unlisted" : "left",
            problem: null,
            warnings: "[]",
          }
        : {};
    const after = { ...before, ...changes };
    if (place) await placeUnlistedAdjustments(transaction, before, place.points);
    // A release was for what the exercise was then, and must not open a new exam.
    const becomesExam = rulesOf(after).series.exam && !rulesOf(before).series.exam;
    if (place && (state === "gone" || becomesExam))
      Object.assign(changes, { released_at: null, extra_minutes: 0 });
    if (isUpgrade) Object.assign(changes, await takeOverMarks(transaction, after));
    else if (movesMarks(before, after)) Object.assign(changes, pendingCause({ reason: { kind: "course" } }));
    if (differs(before, changes)) await changeExercise(transaction, key, changes);
  }
  await carrySittings(transaction, known, placed);
  await setCourse(transaction, row.key, courseFacts(course));
}
