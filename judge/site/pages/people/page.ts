import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { at, personAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, input, otherButton, sheetField } from "../../layout/forms.ts";
import { peopleSubpage } from "../../layout/invitations.ts";
import { membershipFields } from "../../layout/membership-fields.ts";
import { type Paged, filterForm, groupField, pageLinks, searchField } from "../../layout/paging.ts";
import { box, empty, helpText, link, moment, secret, table, tag } from "../../layout/parts.ts";
import type { Member } from "../../models/memberships.ts";
import { isTeacher } from "../../policies/people.ts";

interface Shown {
  staff: Member[];
  students: Member[];
  paged: Paged<Member>;
  groups: string[];
  /** The keys of those who have an extension. */
  extended: Set<string>;
  isJoinOpen: boolean;
}

function peopleTable(context: CourseContext, members: Member[], { extended }: Shown): Markup {
  const { people, signIn } = context.words;
  const hasGroups = members.some(({ groups }) => groups.length > 0);
  const row = ({
    key,
    name,
    id,
    joined,
    role,
    groups,
    seen_at: seen,
    active_at: active,
  }: Member): Content[] => [
    [
      link(personAt(context, key), name),
      role !== "student" && tag(people.roles[role]),
      joined === 1 && tag(people.joined),
      extended.has(key) && tag(people.extended),
    ],
    id,
    ...(hasGroups ? [groups.join(", ")] : []),
    (active ?? seen) === null
      ? markup`<span class="soft">${people.never}</span>`
      : moment(context, Math.max(active ?? 0, seen ?? 0)),
  ];
  return table(
    [signIn.name, signIn.id, ...(hasGroups ? [people.groups] : []), people.lastSeen],
    members.map(row),
  );
}

function waysToAdd(context: CourseContext, { isJoinOpen }: Shown): Markup {
  const { people, signIn, school } = context.words;
  const hasSchool = context.site.school !== undefined;
  const list = [
    helpText(hasSchool ? school.classListHelp : people.classListHelp),
    helpText(people.roleHelp),
    sheetField(people.file),
  ];
  const join = [
    helpText(people.joinHelp),
    hasSchool && helpText(school.joinHelp),
    markup`<p><b>${isJoinOpen ? people.joinIsOpen : people.joinIsClosed}</b></p>`,
  ];
  const one = [
    input("name", signIn.name),
    input("id", signIn.id),
    hasSchool && input("email", people.email, { type: "email", isOptional: true }),
    membershipFields(context, { role: "student", groups: [] }),
  ];
  return markup`
    <div class="boxes">
      ${box(people.classList, form(at(context, "/staff/class-list"), list, button(people.preview), { hasFile: true }))}
      ${box(people.joinLink, form(at(context, "/staff/join-link"), join, isJoinOpen ? [button(people.replaceJoin), otherButton("close", people.closeJoin)] : button(people.openJoin)))}
      ${box(people.onePerson, form(at(context, "/staff/people"), one, button(people.add)))}
    </div>`;
}

export function peoplePage(context: CourseContext, shown: Shown): SitePage {
  const { people, menu } = context.words;
  const { staff, students, paged, groups } = shown;
  const mayChange = isTeacher(context) && !context.course.isArchived;
  const absent = students.filter(({ seen_at: seen }) => seen === null).length;
  const hasAny = students.length + groups.length > 0;
  const body = markup`
    <h1>${menu.people}</h1>
    ${mayChange && waysToAdd(context, shown)}
    <header class="heading"><h2>${people.students(students.length)}</h2>${hasAny && filterForm(context, [searchField(context), groupField(context, groups)])}</header>
    ${paged.items.length > 0 ? [peopleTable(context, paged.items, shown), pageLinks(context, paged)] : empty(hasAny ? people.noMatch : mayChange ? people.nobodyHere : people.nobody)}
    ${mayChange && absent > 0 && !context.site.school && form(at(context, "/staff/invitations", { group: parameter(context, "group") }), false, button(people.inviteAbsent(absent)), { question: people.inviteQuestion })}
    <h2>${people.staff}</h2>
    ${peopleTable(context, staff, shown)}`;
  return { title: menu.people, section: "people", body };
}

export function joinLinkPage(context: CourseContext, address: string): SitePage {
  const { people } = context.words;
  return peopleSubpage(
    context,
    people.joinLink,
    markup`<div class="card"><p>${people.joinShown}</p><p>${secret(context, address)}</p></div>`,
  );
}
