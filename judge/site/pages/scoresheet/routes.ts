// The class as a whole: its scoresheet, each exercise's overview, and what leaves for the gradebook.
import { InputError } from "../../../files/input-error.ts";
import { byName } from "../../../gradebook/overview/by-name.ts";
import { Overview } from "../../../gradebook/overview/overview.ts";
import { readNumber } from "../../../gradebook/sheets/numbers.ts";
import { csvText } from "../../../gradebook/sheets/write.ts";
import { loginOf } from "../../models/users.ts";
import { at, workAt } from "../../http/addresses.ts";
import { type Entry, titleOf } from "../../catalogue/catalogue.ts";
import { blankTabsOf } from "../../catalogue/versions.ts";
import { setCookie } from "../../http/cookies.ts";
import { SHEET_BODY_BYTES, badField, field, parameter, uploadedSheet } from "../../http/input.ts";
import type { HttpAnswer, Route, CourseContext } from "../../http/route.ts";
import { pageOf } from "../../layout/paging.ts";
import { exercisesPage, overviewPage, regradePage, similarityPage } from "../exercises/page.ts";
import { gradebookPage, marksPage, scoresheetPage } from "./page.ts";
import { notFound } from "../../http-error.ts";
import { filledGradebook, similarityOf } from "../../models/exports.ts";
import { classOf, solvedBy, standingsOf, triedBy } from "../../models/histories.ts";
import { outdatedCount, progressOf, regradesOf, startRegrade } from "../../models/regrades.ts";
import { isSettled } from "../../models/standing.ts";
import { gradedOf, numbered, retryFaults } from "../../models/submissions.ts";
import { troubleOf } from "../../models/queue-status.ts";
import { downloadGrades } from "../../api/api.ts";
import { entryOf, usableEntryOf } from "../../policies/submissions.ts";

async function inTurn<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** `scope` is empty for the whole course, and else `series <number>` or `exercise <id>`. */
function partOfCourse(visit: CourseContext, scope: string): { title: string; entries: Entry[] } {
  const { course, entries } = visit.site.catalogue;
  if (scope === "") return { title: course.title, entries };
  if (scope.startsWith("exercise ")) {
    const entry = entryOf(visit, scope.slice("exercise ".length));
    return { title: titleOf(entry, visit.language), entries: [entry] };
  }
  const series = course.series.find((_, index) => scope === `series ${index + 1}`) ?? notFound();
  return { title: series.title, entries: entries.filter((entry) => entry.series === series) };
}

async function showScoresheet(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const { entries } = partOfCourse(visit, parameter(visit, "scope"));
  const everyone = await classOf(database);
  const wanted = loginOf(parameter(visit, "find"));
  const paged = pageOf(
    visit,
    everyone
      .filter(({ label, id }) => loginOf(`${label} ${id}`).includes(wanted))
      .sort(byName(visit.language)),
    entries.length,
  );
  const rows = [];
  for await (const row of standingsOf(database, paged.items, entries)) rows.push(row);
  const solved = await inTurn(entries, (entry) => solvedBy(database, entry));
  return {
    page: scoresheetPage(visit, {
      entries,
      rows,
      solved,
      paged,
      classSize: everyone.length,
      trouble: await troubleOf(visit.site),
    }),
  };
}

async function showExercises(visit: CourseContext): Promise<HttpAnswer> {
  const { database, catalogue } = visit.site;
  const rows = await inTurn(catalogue.entries, async (entry) => ({
    entry,
    tried: await triedBy(database, entry),
    solved: await solvedBy(database, entry),
    outdated: await outdatedCount(database, entry),
  }));
  return { page: exercisesPage(visit, rows, await troubleOf(visit.site)) };
}

async function showOverview(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const entry = entryOf(visit);
  const students = (await classOf(database)).sort(byName(visit.language));
  const overview = new Overview(await blankTabsOf(database, entry.id, visit.language));
  const [absent, outdatedStudents] = [[], []] as [typeof students, typeof students];
  for await (const [student, [standing]] of standingsOf(database, students, [entry])) {
    // Whoever has not solved it is stuck on what they sent last.
    const attempt =
      standing!.attempts.findLast(({ status }) => status === "correct") ??
      standing!.attempts.findLast(isSettled);
    const submission = attempt && (await numbered(database, student.key, entry.id, attempt.number));
    const report =
      submission && submission.version === entry.edition?.version
        ? (await gradedOf(database, submission.id))?.report
        : undefined;
    if (report)
      overview.add(
        { name: student.label, href: workAt(student.key, entry.id, { attempt: submission!.id }) },
        report,
      );
    else (submission ? outdatedStudents : absent).push(student);
  }
  const rest = {
    outdated: await outdatedCount(database, entry),
    regrades: await regradesOf(database, entry.id),
  };
  return { page: overviewPage(visit, { entry, overview, absent, outdatedStudents, ...rest }) };
}

async function showRegrade(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const regrade =
    (await database
      .selectFrom("regrades")
      .selectAll()
      .where("id", "=", parameter(visit, "id"))
      .executeTakeFirst()) ?? notFound();
  const entry = entryOf(visit, regrade.exercise);
  return { page: regradePage(visit, entry, regrade, await progressOf(database, regrade, entry)) };
}

async function showSimilarity(visit: CourseContext): Promise<HttpAnswer> {
  const entry = entryOf(visit);
  const { result, students } = await similarityOf(visit.site, entry);
  const pairs = result.pairs.map(({ first, second, similarity }) => [entry.id, first, second, similarity]);
  return {
    page: similarityPage(visit, {
      entry,
      result,
      students,
      csv: csvText([["exercise", "first", "second", "similarity"], ...pairs]),
    }),
  };
}

async function fillSheet(visit: CourseContext): Promise<HttpAnswer> {
  const sheet = await uploadedSheet(visit);
  const { title, entries } = partOfCourse(visit, field(visit, "scope"));
  const scale = field(visit, "out-of").trim();
  const outOf = scale ? (readNumber(scale) ?? 0) : undefined;
  if (outOf !== undefined && outOf <= 0) throw badField(visit.words.marks.outOf);
  const { marks } = visit.words;
  // The messages name the command's flags, which are fields of the form here.
  const reworded = (text: string): string =>
    text.replaceAll("--column", `“${marks.column}”`).replaceAll("--out-of", `“${marks.outOf}”`);
  const options = { title, outOf, column: field(visit, "column").trim() || undefined };
  const filled = await filledGradebook(visit.site.database, entries, sheet, options).catch(
    (error: unknown) => {
      throw error instanceof InputError ? new InputError(error.place, reworded(error.reason)) : error;
    },
  );
  return { page: gradebookPage(visit, { ...filled, warnings: filled.warnings.map(reworded) }) };
}

export const CLASS_ROUTES: Route[] = [
  { method: "GET", url: "/staff/scoresheet", access: "staff", answer: showScoresheet },
  { method: "GET", url: "/staff/exercises", access: "staff", answer: showExercises },
  { method: "GET", url: "/staff/exercises/*", access: "staff", answer: showOverview },
  { method: "GET", url: "/staff/similarity", access: "staff", answer: showSimilarity },
  {
    method: "POST",
    url: "/staff/regrades",
    access: "staff",
    answer: async (visit) => ({
      redirect: `/staff/regrades/${await startRegrade(visit.site, usableEntryOf(visit))}`,
    }),
  },
  { method: "GET", url: "/staff/regrades/:id", access: "staff", answer: showRegrade },
  {
    method: "POST",
    url: "/staff/retry",
    access: "staff",
    async answer({ site }) {
      await retryFaults(site);
      return { redirect: at("/staff/exercises", { done: "retried" }) };
    },
  },
  {
    method: "GET",
    url: "/staff/marks",
    access: "staff",
    answer: async (visit) => ({ page: marksPage(visit, await troubleOf(visit.site)) }),
  },
  { method: "GET", url: "/staff/grades.csv", access: "staff", answer: downloadGrades },
  {
    method: "POST",
    url: "/staff/gradebook",
    access: "staff",
    bodyLimit: SHEET_BODY_BYTES,
    answer: fillSheet,
  },
  {
    method: "POST",
    url: "/staff/view",
    access: "staff",
    async answer(visit) {
      setCookie(visit, "view", field(visit, "view") === "student" ? "student" : undefined);
      return { redirect: "/" };
    },
  },
];
