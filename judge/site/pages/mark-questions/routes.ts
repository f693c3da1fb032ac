// A student's question about a released mark, and the list from which staff answer.
import { Markup, markup } from "../../../report/html/markup.ts";
import { notFound } from "../../http-error.ts";
import { at, exerciseAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field, lineIn, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { button, form, textArea } from "../../layout/forms.ts";
import { markQuestionNotes } from "../../layout/marking.ts";
import { filterForm, groupField, pageLinks, pageOf } from "../../layout/paging.ts";
import { helpText, link } from "../../layout/parts.ts";
import { titleOf } from "../../models/exercises.ts";
import { submittedWorkOf } from "../../models/handed-in.ts";
import { readStanding } from "../../models/mark-basis.ts";
import {
  answerMarkQuestion,
  askAboutMark,
  findMarkQuestion,
  markQuestionsIn,
} from "../../models/mark-questions.ts";
import { findSubmission } from "../../models/submissions.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf, personOf } from "../../policies/people.ts";
import { needsRelease } from "../../policies/release.ts";

async function ask(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    user,
  } = context;
  const exercise = exerciseBy(context);
  if (!exercise.isReleased || !needsRelease(exercise)) notFound();
  const { counted } = await readStanding(database, user.key, exercise);
  const submission = counted && (await findSubmission(database, counted.id));
  const place = lineIn(context, submission && (await submittedWorkOf(database, submission)));
  await askAboutMark(
    database,
    { user_key: user.key, exercise: exercise.key },
    { ...place, submission: submission?.id ?? null, text: field(context, "text") },
  );
  return { redirect: exerciseAt(context, exercise, { done: "asked" }) };
}

async function showQuestions(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
    language,
    words: { markQuestions: words },
  } = context;
  const { students, groups } = await classOf(context);
  const members = new Map(students.map((own) => [own.key, own]));
  const all = (await markQuestionsIn(database, course.key, "all")).flatMap((question) => {
    const [member, exercise] = [
      members.get(question.user_key),
      course.exercises.find(({ key }) => key === question.exercise),
    ];
    return member && exercise ? { question, member, exercise } : [];
  });
  const open = all.filter(({ question }) => question.answer === null);
  const paged = pageOf(context, [
    ...open,
    ...all.filter(({ question }) => question.answer !== null).reverse(),
  ]);
  const card = ({ question, member, exercise }: (typeof all)[number]): Markup => markup`
    <section class="card">
      <h2>${link(workAt(context, member.key, exercise, { attempt: question.submission ?? undefined }), `${member.label}: ${titleOf(exercise, language)}`)}</h2>
      ${markQuestionNotes(context, question)}
      ${question.answer === null && !course.isArchived && form(at(context, `/staff/people/${member.key}/answer`, { exercise: exercise.id, group: parameter(context, "group") }), textArea("text", words.answer), button(words.sendAnswer))}
    </section>`;
  const body = markup`
    <p class="eyebrow">${link(at(context, "/staff/marking"), context.words.menu.marking)}</p>
    <header class="heading"><h1>${words.title}</h1>${filterForm(context, [groupField(context, groups)])}</header>
    ${helpText(words.open(open.length))}<div class="questions">${paged.items.map(card)}</div>${pageLinks(context, paged)}`;
  return { page: { title: words.title, section: "marking", body } };
}

async function answer(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const owner = { user_key: (await personOf(context)).key, exercise: exerciseBy(context).key };
  if (!(await findMarkQuestion(database, owner))) notFound();
  await answerMarkQuestion(database, owner, context.user, field(context, "text"));
  return { redirect: at(context, "/staff/questions", { group: parameter(context, "group"), done: "saved" }) };
}

export const MARK_QUESTION_ROUTES: Route[] = [
  route("POST /mark-questions", "member", ask),
  route("GET /staff/questions", "staff", showQuestions),
  route("POST /staff/people/:key/answer", "staff", answer),
];
