// What staff see after they add people.
import { csvText } from "../../../gradebook/sheets/write.ts";
import { type Content, markup } from "../../../report/html/markup.ts";
import type { Enrolment, Invitation } from "../../class-list/apply.ts";
import { lacksEmail } from "../../auth/school-accounts.ts";
import { personAt } from "../../http/addresses.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { User } from "../../store/tables.ts";
import { download, link, secret, table } from "../../layout/parts.ts";
import { heading } from "../people/page.ts";

const MOST_NAMED = 200;

function page(visit: CourseContext, title: string, body: Content): Page {
  return { title, section: "people", body: markup`${heading(visit, title)}${body}` };
}

function warning(text: string, users: User[]): Content {
  const names = users.slice(0, MOST_NAMED).map(({ id, name }) => `${name} (${id})`);
  return (
    users.length > 0 &&
    markup`<p class="note warning">${text} ${names.join(", ")}${users.length > MOST_NAMED && ", …"}</p>`
  );
}

function links(visit: CourseContext, invited: Invitation[]): Content {
  const { people, entrance, download: downloading } = visit.words;
  const csv = csvText([
    ["id", "name", "email", "link"],
    ...invited.map(({ user, link: own }) => [user.id, user.name, user.email ?? "", own]),
  ]);
  return (
    invited.length > 0 && [
      markup`<div class="card next"><p>${people.linksHelp}</p>${invited.length > 1 && download("links.csv", csv, downloading("links.csv"))}</div>`,
      table(
        [entrance.name, people.link],
        invited.map(({ user, link: own }) => [
          [user.name, markup`<small>${user.id}</small>`],
          secret(visit, own),
        ]),
      ),
    ]
  );
}

function newRoles({ words: { people, entrance } }: CourseContext, users: User[]): Content {
  const row = ({ key, name, id, staff }: User): Content[] => [
    link(personAt(key), name),
    id,
    staff ? people.roles.staff : people.roles.student,
  ];
  return (
    users.length > 0 &&
    markup`<h2>${people.newRoles}</h2>${table([entrance.name, entrance.id, people.role], users.map(row))}`
  );
}

export function invitationsPage(visit: CourseContext, invited: Invitation[]): Page {
  const { people, school } = visit.words;
  return page(visit, people.links(invited.length), [
    links(visit, invited),
    visit.site.school && markup`<p class="soft">${school.linkIsSpare}</p>`,
  ]);
}

export function enrolmentPage(visit: CourseContext, enrolment: Enrolment): Page {
  const { added, known, withNewRole, sparedUploader, invited } = enrolment;
  const { site, words } = visit;
  const { people, school } = words;
  const selfMade = known.filter(({ joined }) => joined);
  const withoutEmail = [...added, ...known].filter((user) => lacksEmail(user, site.school));
  return page(visit, people.added(added.length), [
    known.length > 0 && markup`<p class="note">${people.known(known.length)}</p>`,
    sparedUploader && markup`<p class="note warning">${people.youStayStaff}</p>`,
    warning(people.selfMade, selfMade),
    warning(school.withoutEmail, withoutEmail),
    site.school &&
      markup`<div class="card"><p>${school.share}</p><p>${secret(visit, site.address)}</p></div>`,
    newRoles(visit, withNewRole),
    invited.length > 0 && markup`<h2>${people.links(invited.length)}</h2>`,
    links(visit, invited),
  ]);
}
