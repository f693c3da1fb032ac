// A part of the course: empty for all of it, and else `series <number>` or `exercise <id>`.
import type { Content } from "../../report/html/markup.ts";
import { notFound } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { seriesOf } from "../models/courses.ts";
import { type SiteExercise, titleOf } from "../models/exercises.ts";
import { exerciseBy } from "../policies/exercises.ts";
import { select } from "./forms.ts";

export function exercisesIn(
  context: CourseContext,
  scope: string,
): { title: string; exercises: SiteExercise[] } {
  const { title, exercises } = context.course;
  if (scope === "") return { title, exercises };
  if (scope.startsWith("exercise ")) {
    const exercise = exerciseBy(context, scope.slice("exercise ".length));
    return { title: titleOf(exercise, context.language), exercises: [exercise] };
  }
  const part = seriesOf(exercises).find(({ series }) => scope === `series ${series.number}`) ?? notFound();
  return { title: part.series.title, exercises: part.exercises };
}

export function scopeField(
  { course: { exercises }, words, language }: CourseContext,
  chosen?: string,
): Content {
  const options: [string, string][] = [
    ["", words.marks.wholeCourse],
    ...seriesOf(exercises).map(({ series }): [string, string] => [`series ${series.number}`, series.title]),
    ...exercises.map((own): [string, string] => [
      `exercise ${own.id}`,
      `${own.series.title}: ${titleOf(own, language)}`,
    ]),
  ];
  return select("scope", words.marks.scope, options, chosen);
}
