import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { fold } from "../../../report/html/page.ts";
import { at, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, hidden, select } from "../../layout/forms.ts";
import { filterForm, groupField } from "../../layout/paging.ts";
import { box, helpText, link, live, table, tag } from "../../layout/parts.ts";
import { exerciseProblems, problemCard } from "../../layout/problems.ts";
import type { MarkCounts } from "../../models/class-marks.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import { isTeacher } from "../../policies/people.ts";

interface Shown {
  /** By exercise. */
  sums: Map<string, MarkCounts>;
  outdated: SiteExercise[];
  groups: string[];
  queue: Content;
}

function idChoice(context: CourseContext): Content {
  const {
    course: { id, proposedId },
    words: { exercises: words },
  } = context;
  if (proposedId === undefined || !isTeacher(context)) return false;
  const choice = (name: string, title: string, help: string): Markup =>
    box(
      title,
      form(
        at(context, "/staff/course-id"),
        [hidden("id", proposedId), hidden(name, "yes"), helpText(help)],
        button(title),
        { question: `${help} ${words.goOn}` },
      ),
    );
  return markup`
    <h2>${words.whichId(proposedId)}</h2>
    <div class="boxes">${choice("same", words.sameCourse, words.sameCourseHelp(proposedId))}${choice("edition", words.newEdition, words.newEditionHelp(id))}</div>`;
}

function leftCard(context: CourseContext, exercise: SiteExercise, tried: number): Markup {
  const {
    course,
    language,
    words: { exercises: words },
  } = context;
  const action = at(context, "/staff/left", { exercise: exercise.id });
  const listed = course.exercises.filter(({ state }) => state === "listed");
  const options = listed.map((own): [string, string] => [own.id, `${own.id}: ${titleOf(own, language)}`]);
  const stateForm = (name: "retire" | "restore"): Markup =>
    form(action, hidden(name, "yes"), button(words[name]));
  const choices = [
    form(action, select("to", words.linkTo, [["", "–"], ...options]), button(words.link), {
      className: "inline",
      question: words.linkQuestion,
    }),
    exercise.state !== "retired" && stateForm("retire"),
    exercise.state !== "left" && stateForm("restore"),
  ];
  return markup`
    <section class="card left">
      <h3>${link(overviewAt(context, exercise), titleOf(exercise, language))}${tag(words.states[exercise.state], exercise.state === "retired" ? "" : "bad")}</h3>
      <p class="soft"><code>${exercise.id}</code> · ${words.triedBy(tried)} ${exercise.state === "left" ? words.stillCounts : words.doesNotCount}</p>
      ${isTeacher(context) && !course.isArchived && markup`<div class="choices">${choices}</div>`}
    </section>`;
}

export function exercisesPage(context: CourseContext, { sums, outdated, groups, queue }: Shown): SitePage {
  const {
    site,
    course,
    words: { exercises: words, menu },
    language,
  } = context;
  const listed = course.exercises.filter(({ state }) => state === "listed");
  const left = [...course.exercises.filter(({ state }) => state === "left"), ...course.retired];
  const warnings = [...course.warnings, ...listed.flatMap((own) => own.warnings)];
  const line = (exercise: SiteExercise): Content[] => {
    const { solved = 0, tried = 0 } = sums.get(exercise.key) ?? {};
    const name = [
      link(
        overviewAt(context, exercise, { group: parameter(context, "group") }),
        titleOf(exercise, language),
      ),
      exercise.problem && tag(words.broken, "bad"),
      outdated.includes(exercise) && tag(words.changed, "accent"),
      markup`<small>${exercise.series.title}</small>`,
    ];
    return [name, solved, tried - solved];
  };
  const content = [
    site.hasWeakSandbox && markup`<p class="note warning">${words.weakSandbox}</p>`,
    course.problem && problemCard(words.courseBroken, course.problem, words.lastGoodCourse),
    listed.map((own) => exerciseProblems(context, own)),
    queue,
    table([COURSE_WORDS[language].exercise, words.solved, words.stuck], listed.map(line), "counts"),
    warnings.length > 0 &&
      fold(
        markup`<b>⚠ ${words.warnings(warnings.length)}</b>`,
        warnings.map((text) => markup`<p class="note warning">${text}</p>`),
      ),
  ];
  const cards = (own: SiteExercise[]): Content =>
    own.map((one) => leftCard(context, one, sums.get(one.key)?.tried ?? 0));
  const [undecided, retired] = [
    left.filter(({ state }) => state !== "retired"),
    left.filter(({ state }) => state === "retired"),
  ];
  const body = markup`
    <header class="heading"><h1>${menu.exercises}</h1>${filterForm(context, [groupField(context, groups)])}</header>
    <p class="soft">${words.help}</p>
    ${idChoice(context)}
    ${undecided.length > 0 && [markup`<h2>${words.leftTitle}</h2>`, helpText(words.leftHelp), cards(undecided), markup`<h2>${words.listedTitle}</h2>`]}
    ${live("exercises", content)}
    ${retired.length > 0 && [markup`<h2>${words.retiredTitle}</h2>`, cards(retired)]}`;
  return { title: menu.exercises, section: "exercises", body };
}
