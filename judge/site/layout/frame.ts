// What stands around every page.
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import { at } from "../http/addresses.ts";
import { type RequestContext, coursesOf } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import type { MenuSection, SitePage } from "../http/route.ts";
import type { StaffNotice } from "../models/notices.ts";
import { needsRelease } from "../policies/release.ts";
import { WORDS } from "../words/words.ts";
import { assetAddress } from "./assets.ts";
import { button, form, hidden } from "./forms.ts";
import { link } from "./parts.ts";
import { sittingBar } from "./sitting-bar.ts";

const STAFF_SECTIONS = ["scoresheet", "exercises", "marking", "people", "marks"] as const;

function siteTitle({ site, course, words }: RequestContext): string {
  const current = site.catalogue.courses.filter(({ isArchived }) => !isArchived);
  return course?.title ?? (current.length === 1 ? current[0]!.title : words.menu.courses);
}

function menu(context: RequestContext, { section }: SitePage): Content {
  const { user, course, seesAll, words } = context;
  const item = (name: MenuSection | "courses", path: string, text: Content, group?: string): Markup =>
    markup`<a href="${at(context, path, { group })}"${name === section && markup` aria-current="page"`}>${text}</a>`;
  // A marker who has picked a group keeps it from list to list.
  const staff = STAFF_SECTIONS.filter(
    (name) => name !== "marking" || course?.exercises.some(needsRelease),
  ).map((name) => item(name, `/staff/${name}`, words.menu[name], parameter(context, "group")));
  const others = coursesOf(context).length > 1 && item("courses", "/courses", words.menu.courses);
  // Signing out would shut them out of their own sitting.
  const who =
    context.sitting && !context.isAwaitedElsewhere
      ? user?.name
      : [
          others,
          !context.sitting && item("account", "/account", user?.name),
          form("/sign-out", false, button(words.menu.signOut, "plain")),
        ];
  return (
    user &&
    markup`
    <nav aria-label="${words.menu.label}">${course && item("course", "/", words.menu.course)}${seesAll && staff}</nav>
    <div class="who">${who}</div>`
  );
}

function languageSwitch({ language, request }: RequestContext): Markup {
  const other = language === "en" ? "nl" : "en";
  const next = hidden("next", request.method === "GET" ? request.url : "/");
  return form(
    "/language",
    [hidden("language", other), next],
    markup`<button class="plain" lang="${other}">${WORDS[other].name}</button>`,
  );
}

const isForMarkers = ({ code }: StaffNotice): boolean =>
  code === "later-attempt" || code === "open-questions";

function notes(context: RequestContext, { section }: SitePage, notices: StaffNotice[]): Content {
  const { course, membership, seesAll, words, request } = context;
  const done = Object.entries(words.done).find(([name]) => name === parameter(context, "done"))?.[1];
  const isOnList = section === "exercises" && request.routeOptions.url === "/staff/exercises";
  const items = notices.map(({ code, text }) => markup`<li data-code="${code}">${text}</li>`);
  return [
    membership &&
      membership.role !== "student" &&
      !seesAll &&
      markup`<div class="note preview">${words.course.asStudent}${form(at(context, "/staff/view"), false, button(words.course.backToStaff))}</div>`,
    course?.isArchived && markup`<p class="note preview">${words.course.archived(course.id)}</p>`,
    notices.length > 0 &&
      markup`<aside class="note warning notices screen-only" aria-label="${words.notices.label}"><ul>${items}</ul>${!isOnList && notices.some((own) => !isForMarkers(own)) && link(at(context, "/staff/exercises"), words.notices.toList)} ${section !== "marking" && notices.some(isForMarkers) && link(at(context, "/staff/marking"), words.notices.toMarking)}</aside>`,
    done && markup`<p class="note done" role="status">${done}</p>`,
  ];
}

export function framed(
  context: RequestContext,
  page: SitePage,
  notices: StaffNotice[],
  nonce: string,
): string {
  const { site, user, language, words } = context;
  const title = siteTitle(context);
  const document = markup`
    <html lang="${language}" data-locale="${words.locale}" data-user="${user?.key ?? "nobody"}" data-site="${site.id}" data-now="${Date.now()}" data-offline="${words.offline}">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${page.title === title ? title : `${page.title} · ${title}`}</title>
        <link rel="icon" href="${assetAddress("icon.svg")}">
        <link rel="stylesheet" href="${assetAddress("site.css")}">
        <script defer src="${assetAddress("page.js")}"></script>
        ${page.hasEditor && markup`<script defer src="${assetAddress("editor.js")}" data-nonce="${nonce}"></script>`}
      </head>
      <body>
        <header class="top screen-only">
          <a class="skip" href="#main">${words.menu.skip}</a>
          ${link(at(context, "/"), title, "brand")}${menu(context, page)}${languageSwitch(context)}
        </header>
        ${sittingBar(context)}
        <main id="main" tabindex="-1"${page.isWide && markup` class="wide"`}><div id="notes">${notes(context, page, notices)}</div>${page.body}</main>
      </body>
    </html>`;
  return `<!doctype html>\n${document.text}\n`;
}

export function errorPage(context: RequestContext, status: number, text: string): SitePage {
  const { words, user, course } = context;
  const title = status === 404 ? words.error.notFound : words.error.title;
  const isClosed = status === 404 && context.sitting !== undefined && !context.isAwaitedElsewhere;
  const back = isClosed ? words.error.toExam : words.error.toCourse;
  const way = user
    ? coursesOf(context).length > 0 && link(course ? at(context, "/") : "/", back, "button")
    : link("/sign-in", words.signIn.signIn, "button");
  return {
    title,
    body: markup`<div class="narrow"><h1>${title}</h1><p>${isClosed ? words.error.onlyExam : text}</p><p class="buttons">${way}</p></div>`,
  };
}
