// How the class is doing on one exercise.
import { setImmediate as nextTurn } from "node:timers/promises";
import { Overview } from "../../../gradebook/overview/overview.ts";
import { notFound } from "../../http-error.ts";
import { overviewAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { deliveriesTo, recipientsAmong, sendComment } from "../../models/card-comments.ts";
import { tellingAttemptsOn } from "../../models/class-attempts.ts";
import { blankTabsOf } from "../../models/exercises.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { type Member, membersOf } from "../../models/memberships.ts";
import { lastRegradeOf, needingRegrade } from "../../models/regrades.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf, maySee } from "../../policies/people.ts";
import { holdsComments } from "../../policies/release.ts";
import { chunksOf } from "../../store/chunks.ts";
import { ShownClass, mistakeCards } from "./cards.ts";
import { extractsOf, shapeOf } from "./extracts.ts";
import { overviewPage } from "./page.ts";
import { CARD_BODY_BYTES, recipientsIn } from "./recipients.ts";

const CHUNK = 100;

async function showOverview(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
    language,
  } = context;
  const exercise = exerciseBy(context);
  const { students, groups } = await classOf(context);
  const overview = new Overview(await blankTabsOf(database, exercise, language));
  const shape = shapeOf(overview.blank);
  const attempts = await tellingAttemptsOn(database, exercise.key);
  const [absent, apart]: [Member[], Member[]] = [students.filter(({ key }) => !attempts.has(key)), []];
  const shownClass = new ShownClass();
  for await (const chunk of chunksOf(
    students.filter(({ key }) => attempts.has(key)),
    CHUNK,
  )) {
    const chosen = chunk.map(({ key }) => attempts.get(key)!);
    const extracts = await extractsOf(database, chosen);
    for (const [index, student] of chunk.entries()) {
      const { id, grading } = chosen[index]!;
      const linked = { name: student.label, href: workAt(context, student.key, exercise, { attempt: id }) };
      const extract = extracts.get(grading);
      // A report can be counted with the plan's cases if it has the same ones, whatever else has changed.
      if (extract && (extract.status === "compilation error" || extract.shape === shape)) {
        overview.add(linked, extract);
        shownClass.attempts.set(linked, { user: student.key, submission: id });
      } else apart.push(student);
    }
  }
  const users = students.map(({ key }) => key);
  for await (const deliveries of deliveriesTo(database, exercise.key, users))
    for (const delivery of deliveries) shownClass.add(delivery);
  const extensions = new Map(
    (await extensionsIn(database, course.key))
      .filter((own) => own.exercise === exercise.key)
      .map((own) => [own.user_key, own]),
  );
  const shown = {
    exercise,
    overview,
    mistakes: await mistakeCards(context, exercise, overview.largestGroups(), shownClass),
    absent,
    apart,
    groups,
    extended: students.flatMap((student) =>
      extensions.has(student.key) ? { student, extension: extensions.get(student.key)! } : [],
    ),
    isOutdated: !course.isArchived && (await needingRegrade(database, course)).includes(exercise),
    regrade: await lastRegradeOf(database, exercise.key),
  };
  await nextTurn();
  return { page: overviewPage(context, shown) };
}

/** Whoever has left the author's students since the page was made is passed over. */
async function commentOnCard(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const exercise = exerciseBy(context);
  const students = (await membersOf(database, context.course.key))
    .filter((own) => own.role === "student" && maySee(context, own))
    .map(({ key }) => key);
  const named = recipientsIn(field(context, "to"));
  const recipients = await recipientsAmong(database, named, exercise.key, new Set(students));
  if (recipients.length === 0) notFound();
  await sendComment(
    database,
    { author: context.user.key, text: field(context, "text"), is_held: holdsComments(exercise) ? 1 : 0 },
    recipients,
  );
  const page = overviewAt(context, exercise, { group: parameter(context, "group"), done: "commented" });
  return { redirect: `${page}#mistake-${/^\w{0,40}/.exec(field(context, "card"))![0]}` };
}

export const OVERVIEW_ROUTES: Route[] = [
  route("GET /staff/exercises/*", "staff", showOverview),
  route("POST /staff/card-comments", "staff", commentOnCard, { bodyLimit: CARD_BODY_BYTES }),
];
