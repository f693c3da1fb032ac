// Long lists: a page at a time, with a form that narrows them down.
import { loosely } from "../../gradebook/sheets/words.ts";
import { type Content, markup } from "../../report/html/markup.ts";
import { at, courseParameter } from "../http/addresses.ts";
import type { RequestContext } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import type { Member } from "../models/memberships.ts";
import { button, hidden, input, select } from "./forms.ts";

const ROWS = { least: 20, most: 100 };
/** A browser needs about a quarter of a second to draw this many. */
const MAX_CELLS = 2000;
const NEAR_PAGES = 4;
const FILTERS = ["find", "group", "scope", "show", "sort", "series"];

export interface Paged<T> {
  items: T[];
  page: number;
  pages: number;
}

export function pageOf<T>(context: RequestContext, all: T[], columns = 1): Paged<T> {
  const size = Math.min(ROWS.most, Math.max(ROWS.least, 10 * Math.floor(MAX_CELLS / columns / 10)));
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(Math.max(1, parseInt(parameter(context, "page")) || 1), pages);
  return { items: all.slice((page - 1) * size, page * size), page, pages };
}

export function pageLinks(context: RequestContext, { page, pages }: Paged<unknown>): Content {
  const kept = Object.fromEntries(FILTERS.map((name) => [name, parameter(context, name)]));
  const here = context.request.url.split("?")[0]!;
  const linkTo = (number: number): Content => {
    const distance = Math.abs(number - page);
    if (distance > NEAR_PAGES && number !== 1 && number !== pages)
      return distance === NEAR_PAGES + 1 && markup`<span>…</span>`;
    return markup`<a href="${at(context, here, { ...kept, page: String(number) })}"${number === page && markup` aria-current="page"`}>${number}</a>`;
  };
  return (
    pages > 1 &&
    markup`<nav class="pages" aria-label="${context.words.pages}">${Array.from({ length: pages }, (_, index) => linkTo(index + 1))}</nav>`
  );
}

/** Those in whose name, id or address each word of the search is, with or without accents. */
export function found(context: RequestContext, members: Member[]): Member[] {
  const wanted = loosely(parameter(context, "find")).split(" ");
  if (wanted[0] === "") return members;
  return members.filter(({ name, id, email }) => {
    const text = loosely(`${name} ${id} ${email ?? ""}`);
    return wanted.every((word) => text.includes(word));
  });
}

export function searchField(context: RequestContext): Content {
  return input("find", context.words.findStudent, {
    type: "search",
    value: parameter(context, "find"),
    isOptional: true,
  });
}

export function groupField(context: RequestContext, groups: string[]): Content {
  const { words } = context;
  return (
    groups.length > 0 &&
    select(
      "group",
      words.group,
      [["", words.allGroups], ...groups.map((own): [string, string] => [own, own])],
      parameter(context, "group"),
    )
  );
}

/** Nothing, if there are no fields. `kept` goes along unseen. */
export function filterForm(
  context: RequestContext,
  fields: Content[],
  kept: Record<string, string> = {},
): Content {
  const unseen = Object.entries({ course: courseParameter(context), ...kept }).map(
    ([name, value]) => value !== undefined && hidden(name, value),
  );
  return (
    fields.some(Boolean) &&
    markup`<form class="inline" role="search">${unseen}${fields}${button(context.words.show)}</form>`
  );
}
