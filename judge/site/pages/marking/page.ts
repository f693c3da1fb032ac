import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { bar } from "../../../report/html/page.ts";
import { at, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, select } from "../../layout/forms.ts";
import { markingQuery } from "../../layout/marking.ts";
import { filterForm, groupField } from "../../layout/paging.ts";
import { empty, helpText, link, live, table, tag } from "../../layout/parts.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import type { MarkingProgress } from "../../models/marking-queue.ts";
import type { SiteExam } from "../../models/sittings.ts";
import { isTeacher } from "../../policies/people.ts";
import { needsRelease } from "../../policies/release.ts";
import { handleOf } from "../../policies/series.ts";

interface ShownSeries {
  part: SiteExam;
  rows: (MarkingProgress & { exercise: SiteExercise })[];
}

function seriesPart(context: CourseContext, { part, rows }: ShownSeries): Markup {
  const {
    words: { marking: words, sitting },
    language,
    course,
  } = context;
  const query = markingQuery(context);
  const line = ({ exercise, handedIn, open }: ShownSeries["rows"][number]): Content[] => {
    const marked = handedIn.length - open.length;
    const progress =
      exercise.items.length > 0
        ? [words.progress(marked, handedIn.length), bar(marked, handedIn.length || 1)]
        : words.judgedOnly(handedIn.length);
    const start =
      (open.length > 0 || (exercise.items.length === 0 && handedIn.length > 0)) && !course.isArchived;
    return [
      link(overviewAt(context, exercise, { group: query.group }), titleOf(exercise, language)),
      handedIn.length === 0 ? markup`<span class="soft">${words.noneHandedIn}</span>` : progress,
      start &&
        link(
          at(context, "/staff/marking/next", { exercise: exercise.id, ...query }),
          open.length > 0 ? words.start : words.read,
          open.length > 0 ? "button primary" : "button",
        ),
    ];
  };
  const isReleased = part.exercises.every((own) => own.isReleased || !needsRelease(own));
  const unmarked = rows.reduce((sum, { open }) => sum + open.length, 0);
  const question = [
    words.releaseQuestion,
    unmarked > 0 && words.stillOpen(unmarked),
    part.series.exam && words.releaseEndsExam,
  ]
    .filter(Boolean)
    .join(" ");
  const actions = [
    part.series.exam &&
      link(
        at(context, "/staff/exam", { series: handleOf(part), group: query.group }),
        sitting.board,
        "button",
      ),
    !isReleased &&
      isTeacher(context) &&
      !course.isArchived &&
      form(at(context, "/staff/releases", { series: handleOf(part) }), false, button(words.release), {
        question,
      }),
  ];
  return markup`
    <header class="heading"><h2>${part.series.title}${isReleased ? tag(words.released, "good") : tag(words.held)}</h2><div class="choices">${actions}</div></header>
    ${table([COURSE_WORDS[language].exercise, words.marked, words.action], rows.map(line), "attempts")}`;
}

export function markingPage(
  context: CourseContext,
  { parts, groups, questions }: { parts: ShownSeries[]; groups: string[]; questions: number },
): SitePage {
  const { marking: words, menu, markQuestions } = context.words;
  const names = select(
    "anonymous",
    words.names,
    [
      ["", words.namesShown],
      ["yes", words.namesHidden],
    ],
    parameter(context, "anonymous"),
  );
  const body = markup`
    <header class="heading"><h1>${menu.marking}</h1>${filterForm(context, [groupField(context, groups), names])}</header>
    ${helpText(words.help)}
    ${live("marking-list", parts.length > 0 ? parts.map((own) => seriesPart(context, own)) : empty(words.nothing))}
    <div class="card next"><p>${markQuestions.open(questions)}</p>${link(at(context, "/staff/questions", { group: parameter(context, "group") }), markQuestions.title, "button")}</div>`;
  return { title: menu.marking, section: "marking", body };
}
