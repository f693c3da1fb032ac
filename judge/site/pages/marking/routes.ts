// What there is to mark, the way from student to student, and the release.
import { release } from "../../api/exams.ts";
import { at, overviewAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { inMarkingOrder, markingQuery } from "../../layout/marking.ts";
import { seriesOf } from "../../models/courses.ts";
import { markQuestionsIn } from "../../models/mark-questions.ts";
import { claimStudent, claimsByOthers, markingProgressOf } from "../../models/marking-queue.ts";
import type { Member } from "../../models/memberships.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf } from "../../policies/people.ts";
import { needsRelease } from "../../policies/release.ts";
import { seriesIn } from "../../policies/series.ts";
import { chunksOf } from "../../store/chunks.ts";
import { markingPage } from "./page.ts";

async function showMarking(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const { students, groups } = await classOf(context);
  const parts = [];
  for (const part of seriesOf(course.exercises).filter(({ exercises }) => exercises.some(needsRelease))) {
    const rows = [];
    for await (const [exercise] of chunksOf(part.exercises, 1))
      rows.push({ exercise: exercise!, ...(await markingProgressOf(database, exercise!.key, students)) });
    parts.push({ part, rows });
  }
  const keys = new Set(students.map(({ key }) => key));
  const questions = (await markQuestionsIn(database, course.key, "open")).filter((own) =>
    keys.has(own.user_key),
  ).length;
  return { page: markingPage(context, { parts, groups, questions }) };
}

/** Forwards, it passes over those who are marked, and those whom another marker has open. */
async function goToStudent(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    user,
  } = context;
  const exercise = exerciseBy(context);
  const students = inMarkingOrder(context, (await classOf(context)).students, exercise);
  const { handedIn, open } = await markingProgressOf(database, exercise.key, students);
  const from = students.findIndex(({ key }) => key === parameter(context, "from"));
  const [earlier, following] = [students.slice(0, Math.max(0, from)), students.slice(from + 1)];
  const goTo = ({ key }: Member): HttpAnswer => ({
    redirect: workAt(context, key, exercise, markingQuery(context)),
  });
  const among = (all: Member[], some: Member[]): Member[] => all.filter(Set.prototype.has, new Set(some));
  const plain = parameter(context, "back")
    ? among(earlier, handedIn).at(-1)
    : exercise.items.length === 0
      ? among(following, handedIn)[0]
      : undefined;
  if (plain) return goTo(plain);
  const taken = await claimsByOthers(database, exercise.key, user.key);
  for (const student of parameter(context, "back") ? [] : among([...following, ...earlier], open))
    if (
      !taken.has(student.key) &&
      (await claimStudent(database, { user_key: student.key, exercise: exercise.key }, user.key))
    )
      return goTo(student);
  const query = { ...markingQuery(context), done: "nobodyLeft" } as const;
  return {
    redirect: needsRelease(exercise)
      ? at(context, "/staff/marking", query)
      : overviewAt(context, exercise, query),
  };
}

export const MARKING_ROUTES: Route[] = [
  route("GET /staff/marking", "staff", showMarking),
  route("GET /staff/marking/next", "staff", goToStudent),
  route("POST /staff/releases", "teacher", async (context) => {
    await release(context, seriesIn(context));
    return { redirect: at(context, "/staff/marking", { done: "released" }) };
  }),
];
