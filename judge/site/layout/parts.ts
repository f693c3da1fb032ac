// The small pieces that many pages have.
import type { Mark } from "../../gradebook/marks.ts";
import { markText } from "../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import type { RequestContext } from "../http/context.ts";
import { type Extension, type SiteSeries, lateStepsOf } from "../models/series-rules.ts";

const formats = new Map<string, Intl.DateTimeFormat>();

/** In the course's time zone. The page's script changes it to the reader's own. */
export function moment({ course, words }: RequestContext, time: number | Date, withDistance = false): Markup {
  const timeZone = course?.timezone ?? "UTC";
  const key = `${words.locale} ${timeZone}`;
  if (!formats.has(key))
    formats.set(
      key,
      new Intl.DateTimeFormat(words.locale, { timeZone, dateStyle: "medium", timeStyle: "long" }),
    );
  return markup`<time datetime="${new Date(time).toISOString()}"${withDistance && markup` data-distance`}>${formats.get(key)!.format(time)}</time>`;
}

export function points({ language }: RequestContext, mark: Omit<Mark, "status">): string {
  return markText(mark, language);
}

export function deadlineText(context: RequestContext, deadline: number | undefined): Content {
  const { course } = context.words;
  return (
    deadline !== undefined && [
      deadline < Date.now() ? course.wasDue : course.due,
      " ",
      moment(context, deadline, true),
    ]
  );
}

/** The steps that are still to come. */
export function lateCreditTexts(
  context: RequestContext,
  series: SiteSeries,
  extension: Extension | undefined,
): Content[] {
  return lateStepsOf(series, extension)
    .filter(({ until }) => until >= Date.now())
    .map(({ until, credit }) => [context.words.exercise.lateUntil(credit), " ", moment(context, until)]);
}

export function extensionTags(context: RequestContext, extension: Extension | undefined): Content {
  const { history } = context.words;
  const { deadline = 0, attempts = 0, minutes = 0 } = extension ?? {};
  return [
    deadline > 0 && tag([history.until(""), moment(context, deadline)], "accent"),
    attempts > 0 && tag(history.moreAttempts(attempts), "accent"),
    minutes > 0 && tag(history.moreMinutes(minutes), "accent"),
  ];
}

export const box = (title: string, content: Content): Markup =>
  markup`<section class="card"><h2>${title}</h2>${content}</section>`;
export const helpText = (text: Content): Markup => markup`<p class="soft">${text}</p>`;

export function tag(text: Content, tone = ""): Markup {
  return markup` <span class="tag ${tone}">${text}</span>`;
}

export function empty(text: Content, action?: Content): Markup {
  return markup`<div class="card empty"><p>${text}</p>${action && markup`<p>${action}</p>`}</div>`;
}

export function link(href: string, text: Content, className?: string): Markup {
  return markup`<a href="${href}"${className && markup` class="${className}"`}>${text}</a>`;
}

/** A file that the page carries in itself, since the site keeps no copy. */
export function download(name: string, content: string | Uint8Array, text: string): Markup {
  return markup`<a class="button primary" download="${name}" href="data:text/csv;base64,${Buffer.from(content).toString("base64")}">${text}</a>`;
}

export function table(headings: Content[], rows: Content[][], className = ""): Markup {
  const row = ([first, ...rest]: Content[]): Markup =>
    markup`<tr><th scope="row">${first}</th>${rest.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
  return markup`
    <div class="card list ${className}">
      <table>
        <thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table>
    </div>`;
}

/** The page's script keeps this up to date. */
export function live(id: string, content: Content): Markup {
  return markup`<div id="${id}" data-live>${content}</div>`;
}

/** A secret to copy. */
export function secret({ words }: RequestContext, text: string): Markup {
  return markup`<span class="secret"><code>${text}</code><button type="button" data-copy="${words.copied}" hidden>${words.copy}</button></span>`;
}
