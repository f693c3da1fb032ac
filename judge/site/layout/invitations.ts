// Personal links, which a page shows only once.
import { csvText } from "../../gradebook/sheets/write.ts";
import { type Content, markup } from "../../report/html/markup.ts";
import type { Invitation } from "../auth/credentials.ts";
import { at } from "../http/addresses.ts";
import type { CourseContext } from "../http/context.ts";
import type { SitePage } from "../http/route.ts";
import { download, helpText, link, secret, table } from "./parts.ts";

/** A longer list is only in the download. */
const MOST_SHOWN = 500;

export function peopleSubpage(context: CourseContext, title: string, body: Content): SitePage {
  return {
    title,
    section: "people",
    body: markup`<p class="eyebrow">${link(at(context, "/staff/people"), context.words.menu.people)}</p><h1>${title}</h1>${body}`,
  };
}

export function linkList(context: CourseContext, invited: Invitation[]): Content {
  const { people, signIn, download: downloading } = context.words;
  const csv = csvText([
    ["id", "name", "email", "link"],
    ...invited.map(({ user, link: own }) => [user.id, user.name, user.email ?? "", own]),
  ]);
  return (
    invited.length > 0 && [
      markup`<div class="card next"><p>${people.linksHelp}</p>${invited.length > 1 && download("links.csv", csv, downloading("links.csv"))}</div>`,
      invited.length <= MOST_SHOWN &&
        table(
          [signIn.name, people.link],
          invited.map(({ user, link: own }) => [
            [user.name, markup`<small>${user.id}</small>`],
            secret(context, own),
          ]),
        ),
    ]
  );
}

export function invitationsPage(context: CourseContext, invited: Invitation[]): SitePage {
  const { people, school } = context.words;
  return peopleSubpage(context, people.links(invited.length), [
    linkList(context, invited),
    context.site.school && helpText(school.linkIsSpare),
  ]);
}
