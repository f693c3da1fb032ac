import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { at, personAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, hidden, input } from "../../layout/forms.ts";
import { filterForm, found, groupField, pageLinks, pageOf, searchField } from "../../layout/paging.ts";
import { box, deadlineText, helpText, link, live, moment, table, tag } from "../../layout/parts.ts";
import type { Member } from "../../models/memberships.ts";
import {
  GRACE_MILLISECONDS,
  type SiteExam,
  type Sitting,
  extraForAll,
  isRunning,
} from "../../models/sittings.ts";
import { isTeacher } from "../../policies/people.ts";
import { handleOf } from "../../policies/series.ts";

interface BoardRow {
  student: Member;
  sitting?: Sitting;
  /** For so many of its exercises. */
  handedIn: number;
  typedAt?: number;
  minutes: number;
}

const stateIn = ({ sitting }: BoardRow): "notStarted" | "running" | "ended" =>
  !sitting ? "notStarted" : isRunning(sitting, Date.now()) ? "running" : "ended";

function boardLine(context: CourseContext, exam: SiteExam, row: BoardRow): Content[] {
  const { sitting: words } = context.words;
  const { student, sitting, handedIn, typedAt = 0, minutes } = row;
  const state = stateIn(row);
  const action = at(context, `/staff/people/${student.key}/sitting`, {
    series: handleOf(exam),
    group: parameter(context, "group"),
    find: parameter(context, "find"),
  });
  const act = (name: "move" | "end" | "reopen"): Markup =>
    form(action, hidden("action", name), button(words.actions[name], "plain"), {
      question: `${student.label}: ${words.questions[name]}`,
    });
  const mayAct = !context.course.isArchived && !exam.exercises.some(({ isReleased }) => isReleased);
  const notes = [
    minutes > 0 && tag(context.words.history.moreMinutes(minutes), "accent"),
    sitting && sitting.other_tries > 0 && tag(words.otherPlace(sitting.other_address ?? ""), "bad"),
    state === "running" && sitting!.holder === null && tag(words.isMoving, "accent"),
    state === "ended" && typedAt > sitting!.ends! + GRACE_MILLISECONDS && tag(words.typedLate, "bad"),
  ];
  return [
    [link(personAt(context, student.key), student.name), notes, markup`<small>${student.id}</small>`],
    [
      markup`<span class="${state === "notStarted" ? "soft" : state === "running" ? "good" : ""}">${sitting?.ended_by ? words.endedBy[sitting.ended_by] : words.states[state]}</span>`,
      sitting &&
        markup`<small>${moment(context, sitting.started_at)}${sitting.ends !== undefined && [" – ", moment(context, sitting.ends)]}</small>`,
    ],
    sitting ? `${handedIn} / ${exam.exercises.length}` : "",
    mayAct &&
      markup`<div class="choices">${state === "running" && [act("move"), isTeacher(context) && act("end")]}${state === "ended" && isTeacher(context) && act("reopen")}</div>`,
  ];
}

function timeForms(context: CourseContext, exam: SiteExam): Content {
  const { sitting: words, signIn } = context.words;
  const query = { series: handleOf(exam), group: parameter(context, "group") };
  const action = at(context, "/staff/exam", query);
  const minutes = (value?: number): Markup => input("minutes", words.minutes, { value });
  return (
    !context.course.isArchived &&
    markup`
    <div class="boxes">
      ${box(words.timeForOne, form(at(context, "/staff/exam/minutes", query), [helpText(words.timeHelp), input("student", signIn.id), minutes()], button(words.giveTime)))}
      ${
        isTeacher(context) && [
          box(
            words.timeForAll,
            form(action, [helpText(words.timeHelp), minutes(extraForAll(exam))], button(words.giveAllTime)),
          ),
          box(
            words.endAll,
            form(action, [helpText(words.endAllHelp), hidden("end", "yes")], button(words.endAll, "danger"), {
              question: words.endAllHelp,
            }),
          ),
        ]
      }
    </div>`
  );
}

export function examPage(
  context: CourseContext,
  exam: SiteExam,
  rows: BoardRow[],
  groups: string[],
): SitePage {
  const { sitting: words, menu } = context.words;
  const { title, exam: rules, deadline } = exam.series;
  const [notStarted, running, ended] = ["notStarted", "running", "ended"].map(
    (state) => rows.filter((row) => stateIn(row) === state).length,
  ) as [number, number, number];
  const wanted = new Set(
    found(
      context,
      rows.map(({ student }) => student),
    ),
  );
  // Those who need a look come first.
  const paged = pageOf(
    context,
    rows
      .filter(({ student }) => wanted.has(student))
      .sort((a, b) => Number(Boolean(b.sitting?.other_tries)) - Number(Boolean(a.sitting?.other_tries))),
  );
  const facts = [
    rules!.code !== undefined && markup`${words.code}: <code>${rules!.code}</code>`,
    rules!.minutes !== undefined && words.lasts(rules!.minutes),
    deadlineText(context, deadline),
  ];
  const body = markup`
    <p class="eyebrow">${link(at(context, "/staff/marking"), menu.marking)}</p>
    <header class="heading"><h1>${title}</h1>${filterForm(context, [searchField(context), groupField(context, groups)], { series: handleOf(exam) })}</header>
    <p class="facts">${facts.map((fact) => fact && markup`<span>${fact}</span>`)}</p>
    ${live("board", [
      markup`<p class="note">${words.counts(notStarted, running, ended)}</p>`,
      table(
        [COURSE_WORDS[context.language].student, words.sitting, words.handedIn, words.action],
        paged.items.map((row) => boardLine(context, exam, row)),
      ),
      pageLinks(context, paged),
    ])}
    ${timeForms(context, exam)}`;
  return { title, section: "marking", body };
}
