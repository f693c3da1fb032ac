import { scoresheet } from "../../../gradebook/scoresheet.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { at, overviewAt, personAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { select } from "../../layout/forms.ts";
import { type Paged, filterForm, groupField, pageLinks, searchField } from "../../layout/paging.ts";
import { empty, link, live } from "../../layout/parts.ts";
import { scopeField } from "../../layout/scope.ts";
import { type MarkCounts, type MarkSummary, markIn } from "../../models/class-marks.ts";
import { type SiteExercise, hasOpened, titleOf } from "../../models/exercises.ts";
import type { Member } from "../../models/memberships.ts";
import { isTeacher } from "../../policies/people.ts";
import type { ExtensionRow } from "../../store/tables.ts";

export const SCORESHEET_SHOWS = ["all", "notStarted", "notDone", "done", "extended"] as const;
export const SCORESHEET_SORTS = ["name", "lastName", "id", "highest", "lowest"] as const;
export type ScoresheetShow = (typeof SCORESHEET_SHOWS)[number];
export type ScoresheetSort = (typeof SCORESHEET_SORTS)[number];

interface Shown {
  exercises: SiteExercise[];
  rows: [Member, (MarkSummary | undefined)[]][];
  /** By exercise, of all pages. */
  sums: Map<string, MarkCounts>;
  extensions: ExtensionRow[];
  paged: Paged<unknown>;
  groups: string[];
  hasStudents: boolean;
  queue: Content;
}

function sheetOf(context: CourseContext, { exercises, rows, sums, extensions }: Shown): Markup {
  const { words, language } = context;
  const columns = exercises.map((exercise) => ({
    title: titleOf(exercise, language),
    href: overviewAt(context, exercise),
    possible: exercise.worth,
    solved: sums.get(exercise.key)?.solved ?? 0,
    note:
      exercise.state !== "listed"
        ? words.exercises.states[exercise.state]
        : hasOpened(exercise)
          ? undefined
          : words.exercises.notOpen,
    isUncounted: !hasOpened(exercise),
  }));
  const extended = new Set(extensions.map((own) => own.user_key + own.exercise));
  // Thousands of cells differ only in the student.
  const hrefs = exercises.map((exercise) => workAt(context, "\0", exercise));
  const lines = rows.map(([{ key, label }, stored]) => ({
    name: label,
    href: personAt(context, key),
    marks: stored.map((row, index) => ({
      ...markIn(row, exercises[index]!),
      isLate: row?.status === "not submitted" && row.attempts > 0,
      isExtended: extended.has(key + exercises[index]!.key),
    })),
    hrefOf: (index: number) => hrefs[index]!.replace("\0", key),
  }));
  return scoresheet(columns, lines, language);
}

export function scoresheetPage(context: CourseContext, shown: Shown): SitePage {
  const { words } = context;
  const { exercises, rows, paged, groups, hasStudents, queue } = shown;
  const filters = filterForm(context, [
    searchField(context),
    groupField(context, groups),
    scopeField(context, parameter(context, "scope")),
    select(
      "show",
      words.scoresheet.show,
      SCORESHEET_SHOWS.map((own) => [own, words.scoresheet.shows[own]]),
      parameter(context, "show"),
    ),
    select(
      "sort",
      words.scoresheet.sort,
      SCORESHEET_SORTS.map((own) => [own, words.scoresheet.sorts[own]]),
      parameter(context, "sort"),
    ),
  ]);
  const sheet: Content = !hasStudents
    ? empty(
        words.people.nobody,
        isTeacher(context) && link(at(context, "/staff/people"), words.course.addStudents, "button primary"),
      )
    : rows.length === 0
      ? empty(words.people.noMatch)
      : [sheetOf(context, shown), pageLinks(context, paged)];
  const body = markup`<h1>${words.menu.scoresheet}</h1>${hasStudents && filters}${live("sheet", [markup`<div>${queue}</div>`, sheet])}`;
  return { title: words.menu.scoresheet, section: "scoresheet", isWide: exercises.length > 7, body };
}
