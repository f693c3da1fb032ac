import { Overview } from "../../../gradebook/overview/overview.ts";
import { overviewBody } from "../../../gradebook/overview/page.ts";
import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { at, exerciseAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { filterForm, groupField } from "../../layout/paging.ts";
import { extensionTags, link, live, table } from "../../layout/parts.ts";
import { exerciseProblems, regradeForm } from "../../layout/problems.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import type { Member } from "../../models/memberships.ts";
import type { Extension } from "../../models/series-rules.ts";
import { mayOpen } from "../../policies/exercises.ts";
import type { RegradeRow } from "../../store/tables.ts";

/** The scoresheet lists them all. */
const MOST_NAMED = 200;
const MOST_IN_TABLE = 1000;

interface Shown {
  exercise: SiteExercise;
  overview: Overview;
  mistakes: Content;
  absent: Member[];
  /** Their attempt was graded by an earlier plan, whose cases do not line up with the others'. */
  apart: Member[];
  extended: { student: Member; extension: Extension }[];
  groups: string[];
  isOutdated: boolean;
  regrade?: RegradeRow;
}

export function overviewPage(
  context: CourseContext,
  { exercise, overview, mistakes, absent, apart, extended, groups, isOutdated, regrade }: Shown,
): SitePage {
  const {
    words: { exercises: words, regrade: regradeWords },
    language,
  } = context;
  const [title, group] = [titleOf(exercise, language), parameter(context, "group")];
  const nameLink = ({ key, label }: Member): Markup => link(workAt(context, key, exercise), label);
  const sheet = at(context, "/staff/scoresheet", { scope: `exercise ${exercise.id}`, group });
  const names = (heading: string, students: Member[]): Content =>
    students.length > 0 &&
    markup`<h2 class="part">${heading}</h2><ul class="names">${students.slice(0, MOST_NAMED).map((own) => markup`<li>${nameLink(own)}</li>`)}${students.length > MOST_NAMED && markup`<li>${link(sheet, words.allOnScoresheet)}</li>`}</ul>`;
  const links = [
    ...(mayOpen(exercise) ? [{ text: words.statement, href: exerciseAt(context, exercise) }] : []),
    { text: COURSE_WORDS[language].scoresheet, href: sheet },
    {
      text: COURSE_WORDS[language].similarity,
      href: at(context, "/staff/similarity", { exercise: exercise.id, group }),
    },
    ...(regrade ? [{ text: regradeWords.last, href: at(context, `/staff/regrades/${regrade.id}`) }] : []),
  ];
  const roll = overview.rows.length > MOST_IN_TABLE && markup`<p>${link(sheet, words.allOnScoresheet)}</p>`;
  const content = [
    exerciseProblems(context, exercise),
    isOutdated &&
      markup`<div class="card next"><p>${regradeWords.outdated}</p>${regradeForm(context, exercise)}</div>`,
    overviewBody(overview, { title, language, links, roll, mistakes, warnings: exercise.warnings }),
    overview.rows.length > 0 && markup`<p class="soft">${words.basis}</p>`,
    names(words.awaitsRegrade(apart.length), apart),
    names(words.absent(absent.length), absent),
    extended.length > 0 && [
      markup`<h2 class="part">${words.extensions}</h2>`,
      table(
        [COURSE_WORDS[language].student, words.extension],
        extended.map(({ student, extension }) => [nameLink(student), extensionTags(context, extension)]),
      ),
    ],
  ];
  return {
    title,
    section: "exercises",
    body: [
      markup`<div class="filter">${filterForm(context, [groupField(context, groups)])}</div>`,
      live("overview", content),
    ],
  };
}
