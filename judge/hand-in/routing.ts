// Which of a student's files are for which exercise of a course.
import type { Rejection, Sources } from "../compile/program.ts";
import type { Candidates } from "./candidates.ts";
import { type Wanted, byPlan, chooseEntry } from "./entry.ts";
import { isNamedAfter } from "./roles.ts";

interface WantedInCourse extends Wanted {
  /** Such as `week-1/triple`. */
  id: string;
}

type Named = Pick<WantedInCourse, "id" | "exercise" | "entry">;

/** 0 unless the path has the exercise's own name. Its folders count too, since two weeks may each have an `intro`. */
function likeness(file: string, wanted: Named): number {
  const parts = file.split("/");
  const isInPath = (name: string): boolean => parts.some((part) => isNamedAfter(part, name));
  if (isInPath(wanted.id)) return 100;
  if (!isInPath(wanted.exercise) && byPlan([file], wanted).length === 0) return 0;
  return 1 + wanted.id.split("/").filter(isInPath).length;
}

export function namesakesOf<Exercise extends Named>(file: string, exercises: Exercise[]): Exercise[] {
  const scores = exercises.map((wanted) => likeness(file, wanted));
  const best = Math.max(1, ...scores);
  return exercises.filter((_, index) => scores[index] === best);
}

/** For each exercise its sources, or undefined where the student has nothing for it. */
export function route(
  handIn: string,
  all: Candidates,
  exercises: WantedInCourse[],
): (Sources | Rejection | undefined)[] {
  const namesakes = new Map(all.names.map((file) => [file, namesakesOf(file, exercises)]));
  return exercises.map((wanted) => {
    const named = all.names.filter((file) => namesakes.get(file)!.includes(wanted));
    // Two exercises may both ask for `solve`. A file that is named after the one is no answer to the other.
    const isOwnName = (file: string, name: string): boolean =>
      named.includes(file) || !namesakes.get(file)!.some(({ names }) => names.has(name));
    const offering = all.names.filter((file) =>
      all.offered(file, wanted.names).some((name) => isOwnName(file, name)),
    );
    const gathering = all.names.filter(
      (file) =>
        namesakes.get(file)!.length === 0 &&
        offering.length > 1 &&
        offering.every((other) => all.reached(file).has(other)),
    );
    const prefersNamed =
      named.some((file) => all.available(file, wanted.names).length > 0) || offering.length === 0;
    const among = prefersNamed ? named : [...new Set([...offering, ...gathering])];
    return among.length > 0 ? chooseEntry(handIn, all, wanted, among) : undefined;
  });
}
