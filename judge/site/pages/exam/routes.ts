// The staff's board during an exam.
import { groupBy } from "../../../collections.ts";
import { readNumber } from "../../../gradebook/sheets/numbers.ts";
import { endSittingOf, giveMinutes } from "../../api/exams.ts";
import { HttpError } from "../../http-error.ts";
import { at } from "../../http/addresses.ts";
import { type CourseContext, enter } from "../../http/context.ts";
import { badField, field, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { sumsByStudent } from "../../models/class-marks.ts";
import { lastTypedIn } from "../../models/drafts.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { findMember } from "../../models/memberships.ts";
import { endSitting, fitMinutes, reopenSittings, setExtraForAll } from "../../models/sitting-ends.ts";
import { type SiteExam, changeSitting, examExtension, findSittings, keysIn } from "../../models/sittings.ts";
import { loginOf } from "../../models/users.ts";
import { classOf, isTeacher, maySee, personOf } from "../../policies/people.ts";
import { handleOf, needExam, seriesIn } from "../../policies/series.ts";
import { chunksOf } from "../../store/chunks.ts";
import { examPage } from "./page.ts";

async function showBoard(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const exam = needExam(seriesIn(context));
  const { students, groups } = await classOf(context);
  const sittings = new Map(
    (await findSittings(database, [course], { exam })).map((own) => [own.user_key, own]),
  );
  const extensions = groupBy(
    (await extensionsIn(database, course.key)).filter(({ exercise }) => keysIn(exam).includes(exercise)),
    (own) => own.user_key,
  );
  const sums = await sumsByStudent(database, students, exam.exercises);
  const typed = await lastTypedIn(database, keysIn(exam));
  const rows = students.map((student) => ({
    student,
    sitting: sittings.get(student.key),
    handedIn: sums.get(student.key)?.tried ?? 0,
    typedAt: typed.get(student.key),
    minutes: examExtension(extensions.get(student.key) ?? []).minutes,
  }));
  return { page: examPage(context, exam, rows, groups) };
}

const backToBoard = (context: CourseContext, exam: SiteExam): HttpAnswer => ({
  redirect: at(context, "/staff/exam", {
    series: handleOf(exam),
    group: parameter(context, "group"),
    find: parameter(context, "find"),
    done: "saved",
  }),
});

function minutesIn(context: CourseContext): number {
  return fitMinutes(readNumber(field(context, "minutes").trim()) ?? NaN);
}

async function changeOne(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const exam = needExam(seriesIn(context));
  const { key: user } = await personOf(context);
  const wanted = field(context, "action");
  if (wanted !== "move" && !isTeacher(context)) throw new HttpError(403, (words) => words.teachersOnly);
  if (wanted === "move") await changeSitting(database, { user_key: user, exam }, { holder: null });
  else if (wanted === "end") await endSittingOf(context, exam, user);
  else if (wanted !== "reopen") throw badField("action");
  else if (!(await reopenSittings(database, course, { exam, user }, ["clock", "student", "staff"])))
    throw new HttpError(409, (words) => words.noTimeLeft);
  return backToBoard(context, exam);
}

async function giveTime(context: CourseContext): Promise<HttpAnswer> {
  const exam = needExam(seriesIn(context));
  const student = await findMember(
    context.site.database,
    context.course.key,
    "login",
    loginOf(field(context, "student")),
  );
  if (!student || !maySee(context, student)) throw new HttpError(400, (words) => words.noSuchStudent);
  await giveMinutes(context, exam, student.key, minutesIn(context));
  return backToBoard(context, exam);
}

async function changeAll(context: CourseContext): Promise<HttpAnswer> {
  const { site, course } = context;
  const exam = needExam(seriesIn(context));
  if (field(context, "end")) {
    const running = await findSittings(site.database, [course], { exam, openSince: Date.now() });
    for await (const [sitting] of chunksOf(running, 1)) await endSitting(site, sitting!, "staff");
    return backToBoard(context, exam);
  }
  await setExtraForAll(site.database, course.key, exam, minutesIn(context));
  await site.catalogue.reload();
  const current = enter(
    context,
    site.catalogue.courses.find(({ key }) => key === course.key)!,
  );
  await reopenSittings(site.database, current.course, { exam: seriesIn(current) }, ["clock"]);
  return backToBoard(context, exam);
}

export const EXAM_ROUTES: Route[] = [
  route("GET /staff/exam", "staff", showBoard),
  route("POST /staff/exam", "teacher", changeAll),
  route("POST /staff/exam/minutes", "staff", giveTime),
  route("POST /staff/people/:key/sitting", "staff", changeOne),
];
