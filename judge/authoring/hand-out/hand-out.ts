import { type Course, type Series, isOpen } from "../../course/course.ts";
import { writeMoment } from "../../course/dates.ts";
import { readCourse } from "../../course/read-course.ts";
import type { Grader } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { isFolder } from "../../files/tree.ts";
import { findLayout, isExerciseFolder } from "../../plan/layout.ts";
import { bareNode, keysNode, listNode, textNode, writeYaml } from "../../plan/write-yaml.ts";
import type { YamlNode } from "../../plan/yaml.ts";
import { type Remark, note } from "../remark.ts";
import { PLAN_FILE, exerciseHandOut } from "./exercise.ts";
import { type Contents, earlierFiles, refuseInside, replaceHandOut } from "./out-folder.ts";

interface HandOut {
  contents: Contents;
  notes: Remark[];
  exercises: number;
}

function courseText({ title, timezone }: Course, series: Series[]): string {
  const number = (value: number | undefined): YamlNode | undefined =>
    value === undefined ? undefined : bareNode(String(value));
  const items = series.map((own) =>
    keysNode({
      title: textNode(own.title),
      deadline: own.deadline && textNode(writeMoment(own.deadline, timezone, "end")),
      attempts: number(own.attempts),
      late:
        own.late &&
        listNode(
          own.late.map(({ until, credit }) =>
            keysNode({ until: textNode(writeMoment(until, timezone, "end")), credit: number(credit) }),
          ),
        ),
      counts: own.counts && textNode(own.counts),
      exercises: listNode(
        own.exercises.map(({ id, points }) =>
          points === undefined ? textNode(id) : keysNode({ exercise: textNode(id), points: number(points) }),
        ),
      ),
    }),
  );
  return writeYaml(
    keysNode({ title: textNode(title), timezone: textNode(timezone), series: listNode(items) }),
  );
}

const isKeptBack = (series: Series, now: Date): boolean => series.exam !== undefined || !isOpen(series, now);

function opening({ title, opens, exam }: Series, { timezone }: Course): string {
  if (exam) return `the series "${title}" is an exam`;
  return `the series "${title}" opens on ${writeMoment(opens!, timezone, "start")}`;
}

async function ofCourse(course: Course, grader: Grader, now: Date): Promise<HandOut> {
  const place = { file: course.folder };
  const closed = course.series.filter((series) => isKeptBack(series, now));
  const open = course.series.filter((series) => !isKeptBack(series, now));
  const exercises = open.flatMap((series) => series.exercises);
  if (exercises.length === 0)
    throw new InputError(place, `nothing is open yet: ${opening(closed[0]!, course)}`);
  const contents: Contents = new Map();
  const notes = [
    ...course.warnings.map((warning) => note(warning.place, warning.text)),
    ...closed.map((series) => note(place, `${opening(series, course)}, so it is left out`)),
  ];
  for (const { id, location } of exercises) {
    const own = await exerciseHandOut(location, grader);
    for (const [name, content] of own.contents) contents.set(`${id}/${name}`, content);
    notes.push(...own.notes);
  }
  // A folder without a plan is no exercise, and course.yaml cannot list it.
  const series = open.map((own) => ({
    ...own,
    exercises: own.exercises.filter(({ id }) => contents.has(`${id}/${PLAN_FILE}`)),
  }));
  contents.set("course.yaml", courseText(course, series));
  return { contents, notes, exercises: exercises.length };
}

/** An exercise that is asked for by name is handed out, also before its series opens. */
async function ofExercise(
  location: string,
  course: Course | undefined,
  grader: Grader,
  now: Date,
): Promise<HandOut> {
  const { contents, notes } = await exerciseHandOut(location, grader);
  const early = (course?.series ?? [])
    .filter((series) => isKeptBack(series, now))
    .map((series) => note({ file: location }, `this exercise is not open yet: ${opening(series, course!)}`));
  return { contents, notes: [...early, ...notes], exercises: 1 };
}

/** Writes what students may have of an exercise or a course. After a fault in either, `out` is as it was. */
export async function packStudent(
  location: string,
  out: string,
  grader: Grader,
): Promise<Omit<HandOut, "contents">> {
  const course = isFolder(location) ? readCourse(location) : undefined;
  const folder = course?.folder ?? findLayout(location).folder;
  if (course || isExerciseFolder(folder)) refuseInside(folder, out);
  // A folder that cannot be used is refused before the work.
  earlierFiles(out);
  const now = new Date();
  const { contents, ...outcome } = await (course && !isExerciseFolder(folder)
    ? ofCourse(course, grader, now)
    : ofExercise(location, course, grader, now));
  replaceHandOut(out, contents);
  return outcome;
}
