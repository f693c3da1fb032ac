// The list of exercises, where teachers also say what a change to the folder means.
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { badField, field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { queueNotes } from "../../layout/queue-notes.ts";
import { countsByExercise } from "../../models/class-marks.ts";
import { acceptCourseId } from "../../models/courses.ts";
import { linkExercise, setLeftState } from "../../models/left-exercises.ts";
import { queueStatusOf } from "../../models/queue-status.ts";
import { needingRegrade } from "../../models/regrades.ts";
import { retryFaults } from "../../models/submissions.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf, isTeacher } from "../../policies/people.ts";
import { exercisesPage } from "./page.ts";

async function showExercises(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const { students, members, groups } = await classOf(context);
  const sums = await countsByExercise(database, students, [...course.exercises, ...course.retired]);
  const outdated = course.isArchived ? [] : await needingRegrade(database, course);
  return {
    page: exercisesPage(context, { sums, outdated, groups, queue: await queueNotes(context, members) }),
  };
}

async function done(context: CourseContext, change: Promise<void>): Promise<HttpAnswer> {
  await change;
  await context.site.catalogue.settle();
  return { redirect: at(context, "/staff/exercises", { done: "saved" }) };
}

function decideOnLeft(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
    user,
  } = context;
  const { key } = exerciseBy(context);
  if (field(context, "retire") || field(context, "restore"))
    return done(
      context,
      setLeftState(database, course.key, key, field(context, "retire") ? "retired" : "left"),
    );
  if (!field(context, "to")) throw badField(context.words.exercises.linkTo);
  return done(
    context,
    linkExercise(database, course.key, {
      from: key,
      to: exerciseBy(context, field(context, "to")).key,
      author: user,
    }),
  );
}

async function decideOnId(context: CourseContext): Promise<HttpAnswer> {
  const { site, course } = context;
  const id = field(context, "id");
  await acceptCourseId(site.database, course.key, id, field(context, "edition") ? "edition" : "same");
  await site.catalogue.check();
  return {
    redirect: at({ site, course: site.catalogue.courses.find((own) => own.id === id) }, "/staff/exercises", {
      done: "saved",
    }),
  };
}

async function retry(context: CourseContext): Promise<HttpAnswer> {
  const { site, course } = context;
  const keys = new Set((await classOf(context)).members.map(({ key }) => key));
  const { faults } = await queueStatusOf(site, course.key);
  await retryFaults(
    site,
    faults.filter((own) => isTeacher(context) || keys.has(own.user_key)),
  );
  return { redirect: at(context, "/staff/exercises", { done: "retried" }) };
}

export const EXERCISE_LIST_ROUTES: Route[] = [
  route("GET /staff/exercises", "staff", showExercises),
  route("POST /staff/left", "teacher", decideOnLeft),
  route("POST /staff/course-id", "teacher", decideOnId),
  route("POST /staff/retry", "staff", retry),
];
