import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { setCookie } from "../../http/cookies.ts";
import { field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { marksOfOne } from "../../models/class-marks.ts";
import { commentsFor } from "../../models/comments.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { examExtension, findSittings, keysIn } from "../../models/sittings.ts";
import { visibleExercises } from "../../policies/exercises.ts";
import { isExamHeld, isMarkHeld, markRowFor, readableComments } from "../../policies/release.ts";
import { visibleSeries } from "../../policies/series.ts";
import { coursePage, coursesPage } from "./page.ts";

async function showCourse(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    user,
    course,
  } = context;
  const [marks, extensions, comments] = [
    await marksOfOne(database, user.key),
    await extensionsIn(database, course.key, [user.key]),
    await commentsFor(database, user.key),
  ];
  const rows = visibleExercises(context)
    .filter(
      ({ key, hasStatement, state }) => marks.has(key) || hasStatement || state === "left" || context.seesAll,
    )
    .map((exercise) => ({
      exercise,
      stored: markRowFor(context, exercise, marks.get(exercise.key)),
      isHeld: isMarkHeld(context, exercise),
      extension: extensions.find((own) => own.exercise === exercise.key),
      unread: readableComments(context, exercise, comments).filter(
        (own) => own.exercise === exercise.key && !own.seen,
      ).length,
    }));
  const held =
    context.seesAll || (context.sitting && !context.isAwaitedElsewhere)
      ? []
      : visibleSeries(context).filter(({ exercises }) => exercises.every(isExamHeld));
  const sittings = held.length > 0 ? await findSittings(database, [course], { user: user.key }) : [];
  const exams = held.map((exam) => ({
    exam,
    sitting: sittings.find((own) => own.exam.series.number === exam.series.number),
    extension: examExtension(extensions.filter(({ exercise }) => keysIn(exam).includes(exercise))),
  }));
  return { page: coursePage(context, rows, exams) };
}

export const COURSE_ROUTES: Route[] = [
  route("GET /", "member", showCourse, { takesMovedSitting: true }),
  route("GET /courses", "user", (context) => ({ page: coursesPage(context) })),
  route(
    "POST /staff/view",
    "staff",
    (context) => {
      setCookie(context, "view", field(context, "view") === "student" ? "student" : undefined);
      return { redirect: at(context, "/") };
    },
    { worksWhenArchived: true },
  ),
];
