// The small pieces that many pages have.
import type { Mark } from "../../gradebook/marks.ts";
import { markText } from "../../gradebook/words.ts";
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import type { RequestContext } from "../http/route.ts";

const formats = new Map<string, Intl.DateTimeFormat>();

/** In the course's time zone. The page's script changes it to the reader's own. */
export function moment({ site, words }: RequestContext, time: number | Date, withDistance = false): Markup {
  const timeZone = site.catalogue.course.timezone;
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
