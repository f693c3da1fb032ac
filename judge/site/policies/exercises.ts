// Which exercises someone may see and use. What they may not see does not exist.
import { HttpError, notFound } from "../http-error.ts";
import { type CourseContext, type UserContext, enter, refuseArchived } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import type { SiteCourse } from "../models/courses.ts";
import { type SiteExercise, hasOpened } from "../models/exercises.ts";
import { keysIn } from "../models/sittings.ts";
import { isExamHeld } from "./release.ts";

/** Those that have a mark for this user. One that has left has only that. */
export function visibleExercises({
  course,
  seesAll,
  sitting,
  isAwaitedElsewhere,
}: CourseContext): SiteExercise[] {
  if (seesAll) return course.exercises;
  if (sitting)
    return course.exercises.filter(({ key }) => !isAwaitedElsewhere && keysIn(sitting.exam).includes(key));
  return course.exercises.filter((own) => hasOpened(own) && !isExamHeld(own));
}

export function mayOpen({ state, hasStatement }: SiteExercise): boolean {
  return state === "listed" && hasStatement;
}

/** By default, the one at the end of the path, or else in the query. Staff also find those that are retired. */
export function exerciseBy(
  context: CourseContext,
  id: string = parameter(context, "*") || parameter(context, "exercise"),
): SiteExercise {
  const wanted = id.normalize();
  const all = [...visibleExercises(context), ...(context.seesAll ? context.course.retired : [])];
  return all.find((own) => own.id === wanted) ?? notFound();
}

/** An exercise's key tells its course, and stays when it moves. */
export function exerciseWithKey(context: UserContext, key: string): [CourseContext, SiteExercise] {
  const has = ({ exercises, retired }: SiteCourse): SiteExercise | undefined =>
    [...exercises, ...retired].find((own) => own.key === key);
  const course = context.site.catalogue.courses.find(has) ?? notFound();
  const inside = enter(context, course);
  return [inside, exerciseBy(inside, has(course)!.id)];
}

/** The editor names an exercise by its key. A path works too, as it does in every other route. */
export function keyNamed({ site, course }: UserContext, name: string): string {
  const isKey = site.catalogue.courses.some(({ exercises }) => exercises.some(({ key }) => key === name));
  return (!isKey && course?.exercises.find(({ id }) => id === name.normalize())?.key) || name;
}

export function needStatement(exercise: SiteExercise): SiteExercise {
  if (exercise.state !== "listed") notFound();
  if (!exercise.hasStatement) throw new HttpError(503, (words) => words.brokenExercise);
  return exercise;
}

/** For all that runs code. */
export function needGradable(context: CourseContext, exercise: SiteExercise): SiteExercise {
  needStatement(exercise);
  refuseArchived(context);
  if (!exercise.isGradable) throw new HttpError(503, (words) => words.brokenExercise);
  return exercise;
}
