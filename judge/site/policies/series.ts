// Which series someone may name.
import { hashOf } from "../auth/credentials.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import { seriesOf } from "../models/courses.ts";
import { hasOpened } from "../models/exercises.ts";
import { type SiteExam, keysIn } from "../models/sittings.ts";

/** A student knows of an exam once it has opened, though not of its exercises. */
export function visibleSeries({ course, seesAll, sitting }: CourseContext): SiteExam[] {
  const all = seriesOf(course.exercises);
  if (sitting) return all.filter((own) => keysIn(own).includes(keysIn(sitting.exam)[0]!));
  return seesAll ? all : all.filter(({ exercises }) => hasOpened(exercises[0]!));
}

export function seriesTitled(context: CourseContext, title: string): SiteExam {
  const [part = notFound(), second] = visibleSeries(context).filter(
    ({ series }) => series.title.normalize() === title.normalize(),
  );
  if (second) throw new HttpError(409, (words) => words.titleTwice);
  return part;
}

/** For pages. It stays when the series gets another title or place, and tells nothing of its exercises. */
export const handleOf = ({ exercises }: SiteExam): string => hashOf(exercises[0]!.key).slice(0, 12);

export function seriesIn(context: CourseContext): SiteExam {
  const handle = parameter(context, "series");
  return (
    visibleSeries(context).find(({ exercises }) =>
      exercises.some(({ key }) => hashOf(key).startsWith(handle) && handle.length === 12),
    ) ?? notFound()
  );
}

export function needExam(part: SiteExam): SiteExam {
  if (!part.series.exam) throw new HttpError(400, (words) => words.noExam);
  return part;
}
