import { type Content, markup } from "../../report/html/markup.ts";
import { at } from "../http/addresses.ts";
import { parameter } from "../http/input.ts";
import type { RequestContext } from "../http/route.ts";
import { button, input } from "./forms.ts";

const ROWS = { least: 20, most: 100 };
/** A browser needs about a quarter of a second to draw this many. */
const MAX_CELLS = 2000;

export interface Paged<T> {
  items: T[];
  page: number;
  pages: number;
}

export function pageOf<T>(call: RequestContext, all: T[], columns = 1): Paged<T> {
  const size = Math.min(ROWS.most, Math.max(ROWS.least, 10 * Math.floor(MAX_CELLS / columns / 10)));
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(Math.max(1, parseInt(parameter(call, "page")) || 1), pages);
  return { items: all.slice((page - 1) * size, page * size), page, pages };
}

export function pageLinks(call: RequestContext, { page, pages }: Paged<unknown>): Content {
  const kept = { find: parameter(call, "find"), scope: parameter(call, "scope") };
  const linkTo = (number: number): Content =>
    markup`<a href="${at(call.request.routeOptions.url!, { ...kept, page: String(number) })}"${number === page && markup` aria-current="page"`}>${number}</a>`;
  return (
    pages > 1 &&
    markup`<nav class="pages" aria-label="${call.words.pages}">${Array.from({ length: pages }, (_, index) => linkTo(index + 1))}</nav>`
  );
}

export function searchForm(call: RequestContext, more?: Content): Content {
  const { words } = call;
  return markup`<form class="inline" role="search">${input("find", words.findStudent, { type: "search", value: parameter(call, "find"), isOptional: true })}${more}${button(words.show)}</form>`;
}
