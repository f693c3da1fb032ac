import { type Invitation, issueLinks } from "../../auth/credentials.ts";
import { setJoinLink } from "../../auth/sign-in.ts";
import { areAlike } from "../../class-list/directory.ts";
import { HttpError } from "../../http-error.ts";
import { at, personAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { invitationsPage } from "../../layout/invitations.ts";
import { membershipIn } from "../../layout/membership-fields.ts";
import { found, pageOf } from "../../layout/paging.ts";
import { courseRows } from "../../models/courses.ts";
import { enrol, inCourse } from "../../models/enrolment.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { findMember } from "../../models/memberships.ts";
import { findUser, fitName, loginOf } from "../../models/users.ts";
import { manageableAmong } from "../../policies/accounts.ts";
import { classOf } from "../../policies/people.ts";
import { chunksOf } from "../../store/chunks.ts";
import { joinLinkPage, peoplePage } from "./page.ts";

async function showPeople(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const { students, members, groups } = await classOf(context);
  const extended = new Set((await extensionsIn(database, course.key)).map((own) => own.user_key));
  const isJoinOpen = (await courseRows(database)).some(
    (row) => row.key === course.key && row.join_hash !== null,
  );
  const staff = members.filter(({ role }) => role !== "student");
  return {
    page: peoplePage(context, {
      staff,
      students,
      paged: pageOf(context, found(context, students)),
      groups,
      extended,
      isJoinOpen,
    }),
  };
}

/** Someone who has an account already keeps their way in. */
function addPerson(context: CourseContext): Promise<HttpAnswer> {
  const { site, course, user: teacher } = context;
  const given = {
    id: fitName(field(context, "id")),
    name: field(context, "name").trim(),
    email: field(context, "email").trim(),
    ...membershipIn(context),
  };
  return inCourse(site.database, course.key, async (transaction) => {
    if (await findMember(transaction, course.key, "login", loginOf(given.id)))
      throw new HttpError(409, (words) => words.idKnown);
    const known = await findUser(transaction, given.id);
    if (known && known.name !== known.id && !areAlike(known.name, given.name))
      throw new HttpError(409, (words) => words.idOfOtherName(known.name));
    const { user } = await enrol(
      transaction,
      course.key,
      teacher,
      known ? { ...given, name: undefined } : given,
    );
    if (known && !(known.joined && given.role !== "student"))
      return { redirect: personAt(context, user.key, { done: "hasAccount" }) };
    return { page: invitationsPage(context, await issueLinks(transaction, [user], site.address)) };
  });
}

/** For when the list of links was lost. */
async function inviteAbsent(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database, address },
    user,
  } = context;
  const absent = await manageableAmong(
    database,
    user,
    (await classOf(context)).students.filter(({ seen_at: seen }) => seen === null),
  );
  const invited: Invitation[] = [];
  for await (const chunk of chunksOf(absent, 200))
    invited.push(
      ...(await database.transaction().execute((transaction) => issueLinks(transaction, chunk, address))),
    );
  return { page: invitationsPage(context, invited) };
}

async function changeJoinLink(context: CourseContext): Promise<HttpAnswer> {
  const { site, course } = context;
  const address = await setJoinLink(
    site.database,
    course.key,
    field(context, "close") ? undefined : site.address,
  );
  return address
    ? { page: joinLinkPage(context, address) }
    : { redirect: at(context, "/staff/people", { done: "joinClosed" }) };
}

export const PEOPLE_ROUTES: Route[] = [
  route("GET /staff/people", "staff", showPeople),
  route("POST /staff/people", "teacher", addPerson),
  route("POST /staff/invitations", "teacher", inviteAbsent),
  route("POST /staff/join-link", "teacher", changeJoinLink),
];
