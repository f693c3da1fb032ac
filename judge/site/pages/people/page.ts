import { COURSE_WORDS, statusText } from "../../../gradebook/words.ts";
import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { personAt, workAt } from "../../http/addresses.ts";
import { type Entry, titleOf } from "../../catalogue/catalogue.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { User } from "../../store/tables.ts";
import type { Standing } from "../../models/standing.ts";
import { button, checkbox, form, input, otherButton } from "../../layout/forms.ts";
import { type Paged, pageLinks, searchForm } from "../../layout/paging.ts";
import { empty, link, moment, points, secret, table, tag } from "../../layout/parts.ts";
import { SHEET_FILES } from "../scoresheet/page.ts";

const section = "people";

const box = (title: string, content: Content): Markup =>
  markup`<section class="card"><h2>${title}</h2>${content}</section>`;
const help = (text: string): Markup => markup`<p class="soft">${text}</p>`;
export const heading = ({ words }: CourseContext, title: string): Markup =>
  markup`<p class="eyebrow">${link("/staff/people", words.menu.people)}</p><h1>${title}</h1>`;

function peopleTable(visit: CourseContext, users: User[]): Markup {
  const { people, entrance } = visit.words;
  const row = ({ key, name, id, joined, seen_at: seen }: User): Content[] => [
    [link(personAt(key), name), joined === 1 && tag(people.joined)],
    id,
    seen === null ? markup`<span class="soft">${people.never}</span>` : moment(visit, seen),
  ];
  return table([entrance.name, entrance.id, people.lastSeen], users.map(row));
}

interface People {
  staff: User[];
  paged: Paged<User>;
  classSize: number;
  /** How many students have never signed in. */
  absent: number;
  isJoinOpen: boolean;
}

export function peoplePage(visit: CourseContext, { staff, paged, classSize, absent, isJoinOpen }: People): Page {
  const { people, entrance, menu, school } = visit.words;
  const hasSchool = visit.site.school !== undefined;
  const email = hasSchool && input("email", people.email, { type: "email", isOptional: true });
  const joinButtons = isJoinOpen
    ? [button(people.replaceJoin), otherButton("close", people.closeJoin)]
    : button(people.openJoin);
  const body = markup`
    <h1>${menu.people}</h1>
    <div class="boxes">
      ${box(people.classList, form("/staff/class-list", [help(hasSchool ? school.classListHelp : people.classListHelp), help(people.roleHelp), input("sheet", people.file, { type: "file", accept: SHEET_FILES })], button(people.addClass), { hasFile: true }))}
      ${box(people.joinLink, form("/staff/join-link", [help(people.joinHelp), hasSchool && help(school.joinHelp), markup`<p><b>${isJoinOpen ? people.joinIsOpen : people.joinIsClosed}</b></p>`], joinButtons))}
      ${box(people.onePerson, form("/staff/people", [input("name", entrance.name), input("id", entrance.id), email, checkbox("staff", people.isStaff)], button(people.add)))}
    </div>
    <header class="heading"><h2>${people.students(classSize)}</h2>${classSize > 0 && searchForm(visit)}</header>
    ${paged.items.length > 0 ? [peopleTable(visit, paged.items), pageLinks(visit, paged)] : empty(classSize > 0 ? people.noMatch : people.nobodyHere)}
    ${absent > 0 && !hasSchool && form("/staff/invitations", false, button(people.inviteAbsent(absent)), { question: people.inviteQuestion })}
    <h2>${people.staff}</h2>
    ${peopleTable(visit, staff)}`;
  return { title: menu.people, section, body };
}

export function joinLinkPage(visit: CourseContext, address: string): Page {
  const { people } = visit.words;
  return {
    title: people.joinLink,
    section,
    body: markup`${heading(visit, people.joinLink)}<div class="card"><p>${people.joinShown}</p><p>${secret(visit, address)}</p></div>`,
  };
}

export function personPage(visit: CourseContext, person: User, entries: Entry[], standings: Standing[]): Page {
  const {
    words: { people, entrance, school },
    language,
  } = visit;
  const course = COURSE_WORDS[language];
  const own = personAt(person.key);
  const isOther = person.key !== visit.user.key;
  const hasTie = isTied(person, visit.site.school);
  const accessHelp = hasTie ? school.accessHelp : people.accessHelp;
  const rows = standings.map(({ mark, attempts }, index) => {
    const entry = entries[index]!;
    const tone = mark.status === "correct" ? "good" : mark.status === "not submitted" ? "soft" : "bad";
    const status =
      mark.status === "not submitted" && attempts.length > 0 ? people.noneCounts : statusText(mark, language);
    return [
      link(workAt(person.key, entry.id), titleOf(entry, language)),
      markup`<span class="${tone}">${status}</span>`,
      attempts.length,
      points(visit, mark),
    ];
  });
  const body = markup`
    ${heading(visit, person.name)}
    <p class="facts"><span><code>${person.id}</code></span>${person.email !== null && markup`<span>${person.email}</span>`}${person.joined === 1 && markup`<span>${people.joined}</span>`}${hasTie && markup`<span>${school.tied}</span>`}</p>
    ${table([course.exercise, course.status, people.attempts, course.mark], rows, "attempts")}
    <div class="boxes">
      ${box(people.details, form(own, [input("name", entrance.name, { value: person.name }), isOther && checkbox("staff", people.isStaff, person.staff === 1)], button(people.save)))}
      ${isOther && box(hasTie ? school.access : people.access, form(`${own}/link`, help(accessHelp), button(people.replaceLink), { question: accessHelp }))}
      ${isOther && box(people.remove, form(`${own}/remove`, [help(people.removeHelp), input("id", people.confirmId(person.id))], button(people.removeButton, "danger")))}
    </div>`;
  return { title: person.name, section, body };
}
