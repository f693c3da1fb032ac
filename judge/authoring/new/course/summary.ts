// What `judge new --course` tells the teacher.
import { groupBy } from "../../../collections.ts";
import { switchedOn } from "../../../import/suites/read.ts";
import type { MadeCourse } from "./course.ts";
import type { Chore, MadeExercise } from "./exercise.ts";

/** The most urgent first. */
const HEADINGS: Record<Chore["kind"], string> = {
  package: "Install these packages in the course's folder. Until then, nothing of these exercises can run",
  plan: "Mend these tests, which cannot be graded",
  empty: "Add a test that needs the student's code, since an empty file passes",
  reference: "Write a solution, since nothing in the repository passes the tests",
  undecided: "No student gets this code, in undecided/. Make it the starter or the solution, or delete it",
  borrowed: "Students must hand in another exercise's answer too, unless you move it to support/",
  example: "Mend or remove these examples in description.en.md",
  statement: "Write description.en.md, since no README was found",
};

interface ChoreList {
  heading: string;
  lines: string[];
}

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

export function tallyOf(course: MadeCourse, folder: string): string[] {
  const { exercises, leftOut } = course;
  const count = (test: (exercise: MadeExercise) => boolean): number => exercises.filter(test).length;
  return [
    `Made ${counted(exercises.length, "exercise")} in ${folder}, from ${counted(exercises.length + leftOut.length, "test file")}`,
    `  ${count(({ isSuite }) => !isSuite)} with plain cases, ${count(({ isSuite }) => isSuite)} with a suite`,
    `  ${count(({ isConfirmed }) => isConfirmed)} with a solution that passes, ${count(({ hasStarter }) => hasStarter)} with a starter`,
    ...(course.switchedOn > 0 ? [`  ${switchedOn(course.switchedOn)}`] : []),
  ];
}

/** Exercises of which there is nothing more to say share a line. */
function linesOf(chores: (Chore & { id: string })[]): string[] {
  if (chores.some(({ detail }) => detail)) return chores.map(({ id, detail }) => `${id}: ${detail}`);
  return chores.length > 0 ? [chores.map(({ id }) => id).join(", ")] : [];
}

export function choresIn({ exercises, leftOut }: MadeCourse): ChoreList[] {
  const all = exercises.flatMap(({ id, chores }) => chores.map((chore) => ({ id, ...chore })));
  const byKind = groupBy(all, ({ kind }) => kind as string);
  const lists = Object.entries(HEADINGS).map(([kind, heading]) => ({
    heading,
    lines: linesOf(byKind.get(kind) ?? []),
  }));
  return [{ heading: "These test files make no exercise", lines: leftOut }, ...lists].filter(
    ({ lines }) => lines.length > 0,
  );
}
