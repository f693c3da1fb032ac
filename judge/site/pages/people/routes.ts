import { byName } from "../../../gradebook/overview/by-name.ts";
import { readClassList } from "../../class-list/read.ts";
import { issueLink, revokeAll } from "../../auth/credentials.ts";
import { addClass, inviteAbsent } from "../../class-list/apply.ts";
import { openJoinLink } from "../../auth/sign-in.ts";
import { untie } from "../../auth/school-accounts.ts";
import { addUser, changeUser, fitName, loginOf, userWithKey } from "../../models/users.ts";
import { at, personAt } from "../../http/addresses.ts";
import { SHEET_BODY_BYTES, field, parameter, uploadedSheet } from "../../http/input.ts";
import type { HttpAnswer, Route, CourseContext } from "../../http/route.ts";
import { pageOf } from "../../layout/paging.ts";
import { enrolmentPage, invitationsPage } from "../class-list/page.ts";
import { joinLinkPage, peoplePage, personPage } from "./page.ts";
import { HttpError } from "../../http-error.ts";
import { readSetting, writeSetting } from "../../store/settings.ts";
import type { User } from "../../store/tables.ts";
import { standingsOfOne } from "../../models/histories.ts";

export function personOf(visit: CourseContext): Promise<User> {
  return userWithKey(visit.site.database, parameter(visit, "key"));
}

/** Since nobody can shut themselves out, there is always staff left. */
async function otherPersonOf(visit: CourseContext): Promise<User> {
  const person = await personOf(visit);
  if (person.key === visit.user.key) throw new HttpError(409, (words) => words.notYourself);
  return person;
}

async function showPeople(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const everyone = (await database.selectFrom("users").selectAll().execute()).sort(byName(visit.language));
  const students = everyone.filter(({ staff }) => !staff);
  const wanted = loginOf(parameter(visit, "find"));
  return {
    page: peoplePage(visit, {
      staff: everyone.filter(({ staff }) => staff),
      paged: pageOf(
        visit,
        students.filter(({ name, id }) => loginOf(`${name} ${id}`).includes(wanted)),
      ),
      classSize: students.length,
      absent: students.filter(({ seen_at: seen }) => seen === null).length,
      isJoinOpen: (await readSetting(database, "join")) !== undefined,
    }),
  };
}

async function addPerson(visit: CourseContext): Promise<HttpAnswer> {
  const { database, address } = visit.site;
  const user = await addUser(
    database,
    { id: field(visit, "id"), name: field(visit, "name").trim(), email: field(visit, "email").trim() },
    { staff: field(visit, "staff") ? 1 : 0, listed: 1 },
  );
  if (!user) throw new HttpError(409, (words) => words.idKnown);
  return { page: invitationsPage(visit, [{ user, link: await issueLink(database, user, address) }]) };
}

async function importClass(visit: CourseContext): Promise<HttpAnswer> {
  const { database, address, school } = visit.site;
  const people = readClassList(await uploadedSheet(visit));
  const linksTo = school ? undefined : address;
  return { page: enrolmentPage(visit, await addClass(database, { people, uploader: visit.user, linksTo })) };
}

async function changeJoinLink(visit: CourseContext): Promise<HttpAnswer> {
  const { database, address } = visit.site;
  if (!field(visit, "close")) return { page: joinLinkPage(visit, await openJoinLink(database, address)) };
  await writeSetting(database, "join", undefined);
  return { redirect: at("/staff/people", { done: "joinClosed" }) };
}

async function showPerson(visit: CourseContext): Promise<HttpAnswer> {
  const { database, catalogue } = visit.site;
  const [person, { entries }] = [await personOf(visit), catalogue];
  return { page: personPage(visit, person, entries, await standingsOfOne(database, person, entries)) };
}

async function replaceAccess(visit: CourseContext): Promise<HttpAnswer> {
  const { database, address } = visit.site;
  const user = await otherPersonOf(visit);
  const link = await database.transaction().execute(async (transaction) => {
    await revokeAll(transaction, user);
    await untie(transaction, user);
    return issueLink(transaction, user, address);
  });
  return { page: invitationsPage(visit, [{ user, link }]) };
}

async function changePerson(visit: CourseContext): Promise<HttpAnswer> {
  const person = await personOf(visit);
  const staff = person.key === visit.user.key || field(visit, "staff") ? 1 : 0;
  await changeUser(visit.site.database, person, { name: fitName(field(visit, "name")), staff });
  return { redirect: personAt(person.key, { done: "saved" }) };
}

async function removePerson(visit: CourseContext): Promise<HttpAnswer> {
  const person = await otherPersonOf(visit);
  if (loginOf(field(visit, "id")) !== person.login)
    throw new HttpError(400, (words) => words.typeTheId(person.id));
  await visit.site.database.deleteFrom("users").where("key", "=", person.key).execute();
  await visit.site.scrub();
  return { redirect: at("/staff/people", { done: "removed" }) };
}

export const PEOPLE_ROUTES: Route[] = [
  { method: "GET", url: "/staff/people", access: "staff", answer: showPeople },
  { method: "POST", url: "/staff/people", access: "staff", answer: addPerson },
  {
    method: "POST",
    url: "/staff/class-list",
    access: "staff",
    bodyLimit: SHEET_BODY_BYTES,
    answer: importClass,
  },
  {
    method: "POST",
    url: "/staff/invitations",
    access: "staff",
    answer: async (visit) => ({
      page: invitationsPage(visit, await inviteAbsent(visit.site.database, visit.site.address)),
    }),
  },
  { method: "POST", url: "/staff/join-link", access: "staff", answer: changeJoinLink },
  { method: "GET", url: "/staff/people/:key", access: "staff", answer: showPerson },
  { method: "POST", url: "/staff/people/:key", access: "staff", answer: changePerson },
  { method: "POST", url: "/staff/people/:key/link", access: "staff", answer: replaceAccess },
  { method: "POST", url: "/staff/people/:key/remove", access: "staff", answer: removePerson },
];
