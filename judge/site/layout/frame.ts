// What stands around every page.
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import { assetAddress } from "./assets.ts";
import { parameter } from "../http/input.ts";
import type { RequestContext, Page } from "../http/route.ts";
import { WORDS } from "../words/words.ts";
import { button, form, hidden } from "./forms.ts";
import { link } from "./parts.ts";

const STAFF_SECTIONS = ["scoresheet", "exercises", "people", "marks"] as const;

function menu({ site, user, seesAll, words }: RequestContext, { section }: Page): Content {
  const item = (name: Page["section"], href: string, text: Content): Markup =>
    markup`<a href="${href}"${name === section && markup` aria-current="page"`}>${text}</a>`;
  const { problem, entries } = site.catalogue;
  const isBroken = problem !== undefined || entries.some((entry) => entry.problem);
  const alarm = markup` <span class="alarm" role="img" aria-label="${words.exercises.broken}">!</span>`;
  const staff = STAFF_SECTIONS.map((name) =>
    item(name, `/staff/${name}`, [words.menu[name], name === "exercises" && isBroken && alarm]),
  );
  return (
    user &&
    markup`
      <nav aria-label="${words.menu.label}">${item("course", "/", words.menu.course)}${seesAll && staff}</nav>
      <div class="who">${item("account", "/account", user.name)}${form("/sign-out", false, button(words.menu.signOut, "plain"))}</div>`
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

function notices(call: RequestContext): Content {
  const { user, seesAll, words } = call;
  const done = Object.entries(words.done).find(([name]) => name === parameter(call, "done"))?.[1];
  return [
    user?.staff === 1 &&
      !seesAll &&
      markup`<div class="note preview">${words.course.asStudent}${form("/staff/view", false, button(words.course.backToStaff))}</div>`,
    done && markup`<p class="note done" role="status">${done}</p>`,
  ];
}

export function framed(call: RequestContext, page: Page, nonce: string): string {
  const { site, user, language, words } = call;
  const course = site.catalogue.course.title;
  const document = markup`
    <html lang="${language}" data-locale="${words.locale}" data-user="${user?.key ?? "nobody"}" data-site="${site.id}" data-offline="${words.offline}">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${page.title === course ? course : `${page.title} · ${course}`}</title>
        <link rel="icon" href="${assetAddress("icon.svg")}">
        <link rel="stylesheet" href="${assetAddress("site.css")}">
        <script defer src="${assetAddress("page.js")}"></script>
        ${page.hasEditor && markup`<script defer src="${assetAddress("editor.js")}" data-nonce="${nonce}"></script>`}
      </head>
      <body>
        <header class="top screen-only">
          <a class="skip" href="#main">${words.menu.skip}</a>
          ${link("/", course, "brand")}${menu(call, page)}${languageSwitch(call)}
        </header>
        <main id="main" tabindex="-1"${page.isWide && markup` class="wide"`}>${notices(call)}${page.body}</main>
      </body>
    </html>`;
  return `<!doctype html>\n${document.text}\n`;
}

export function errorPage({ words, user }: RequestContext, status: number, text: string): Page {
  const title = status === 404 ? words.error.notFound : words.error.title;
  const way = user
    ? link("/", words.error.toCourse, "button")
    : link("/sign-in", words.entrance.signIn, "button");
  return {
    title,
    body: markup`<div class="narrow"><h1>${title}</h1><p>${text}</p><p class="buttons">${way}</p></div>`,
  };
}
