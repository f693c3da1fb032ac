import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { setCookie } from "../../http/cookies.ts";
import { field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { marksOfOne } from "../../models/class-marks.ts";
import { commentsFor } from "../../models/comments.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { visibleExercises } from "../../policies/exercises.ts";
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
      stored: marks.get(exercise.key),
      extension: extensions.find((own) => own.exercise === exercise.key),
      unread: comments.filter((own) => own.exercise === exercise.key && !own.seen).length,
    }));
  return { page: coursePage(context, rows) };
}

export const COURSE_ROUTES: Route[] = [
  route("GET /", "member", showCourse),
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
