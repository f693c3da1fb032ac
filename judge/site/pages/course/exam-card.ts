import { Markup, markup } from "../../../report/html/markup.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { button, form, input } from "../../layout/forms.ts";
import { helpText, moment, tag } from "../../layout/parts.ts";
import { type Extension, deadlineOf } from "../../models/series-rules.ts";
import { type SiteExam, type Sitting, endOfSitting, extraForAll, isRunning } from "../../models/sittings.ts";
import { handleOf } from "../../policies/series.ts";

export interface OwnExam {
  exam: SiteExam;
  sitting?: Sitting;
  extension: Extension;
}

/** An exam that is not released, to a student who is not at work on it. */
export function examCard(context: CourseContext, { exam, sitting, extension }: OwnExam): Markup {
  const { sitting: words } = context.words;
  const { series } = exam;
  const now = Date.now();
  const extra = extension.minutes + extraForAll(exam);
  const isOver = (endOfSitting(exam, extension, now) ?? Infinity) <= now;
  const isMoved = sitting !== undefined && isRunning(sitting, now);
  const facts = [
    series.exam!.minutes !== undefined && words.lasts(series.exam!.minutes + extra),
    series.deadline !== undefined && [
      words.endsBy,
      " ",
      moment(context, deadlineOf(series, { ...extension, minutes: extra })!, true),
    ],
  ];
  const fields = [
    helpText(isMoved ? words.moved : words.rules),
    series.exam!.code !== undefined && input("code", words.code, { help: words.codeHelp }),
  ];
  const content =
    sitting && !isMoved
      ? markup`<p>${words.done}</p>`
      : isOver && !isMoved
        ? markup`<p>${words.over}</p>`
        : [
            markup`<p class="facts">${facts.map((fact) => fact && markup`<span>${fact}</span>`)}</p>`,
            form(
              at(context, "/sitting", { series: handleOf(exam) }),
              fields,
              button(isMoved ? words.goOn : words.start, "primary"),
              { question: isMoved ? undefined : words.startQuestion },
            ),
          ];
  return markup`<section class="card exam"><h2>${series.title}${tag(words.exam, "accent")}</h2>${content}</section>`;
}
