import { issueLinks, revokeAll } from "../../auth/credentials.ts";
import { untie } from "../../auth/school-accounts.ts";
import { HttpError } from "../../http-error.ts";
import { at, personAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { invitationsPage } from "../../layout/invitations.ts";
import { membershipIn } from "../../layout/membership-fields.ts";
import { correctAccount, deleteAccount, mergeAccounts } from "../../models/accounts.ts";
import { marksOfOne } from "../../models/class-marks.ts";
import { enrol, inCourse } from "../../models/enrolment.ts";
import { extensionsIn } from "../../models/extensions.ts";
import { identifierKey, identifiersOf } from "../../models/identifiers.ts";
import { type Member, findMember, removeMembership } from "../../models/memberships.ts";
import { loginOf, userWithKey } from "../../models/users.ts";
import { mayManageAccount } from "../../policies/accounts.ts";
import { isTeacher, personOf } from "../../policies/people.ts";
import type { User } from "../../store/tables.ts";
import { mergePage, personPage } from "./page.ts";

async function showPerson(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
    user: viewer,
  } = context;
  const member = await personOf(context);
  const user = await userWithKey(database, member.key);
  const shown = {
    member,
    user,
    marks: await marksOfOne(database, member.key),
    extensions: await extensionsIn(database, course.key, [member.key]),
    identifiers: await identifiersOf(database, member.key),
    mayManage: isTeacher(context) && (await mayManageAccount(database, viewer, member)),
  };
  return { page: personPage(context, shown) };
}

async function managed(context: CourseContext, member: Member): Promise<User> {
  const { database } = context.site;
  if (!(await mayManageAccount(database, context.user, member)))
    throw new HttpError(403, (words) => words.inOtherCourse);
  return userWithKey(database, member.key);
}

/** Nobody can shut themselves out. */
async function otherPersonOf(context: CourseContext): Promise<Member> {
  const member = await personOf(context);
  if (member.key === context.user.key) throw new HttpError(409, (words) => words.notYourself);
  return member;
}

async function correct(context: CourseContext): Promise<HttpAnswer> {
  const user = await managed(context, await personOf(context));
  const wrong = (await identifiersOf(context.site.database, user.key))
    .map(identifierKey)
    .filter((key) => field(context, `wrong ${key}`));
  await correctAccount(context.site.database, user, {
    id: field(context, "id"),
    name: field(context, "name"),
    email: field(context, "email"),
    wrong,
  });
  return { redirect: personAt(context, user.key, { done: "saved" }) };
}

async function changeMembership(context: CourseContext): Promise<HttpAnswer> {
  const { site, course, user: teacher } = context;
  const { key, id, role, joined } = await personOf(context);
  if (field(context, "leave")) {
    await inCourse(site.database, course.key, (transaction) =>
      removeMembership(transaction, course.key, key),
    );
    return {
      redirect: key === teacher.key ? "/courses" : at(context, "/staff/people", { done: "leftCourse" }),
    };
  }
  const wanted = membershipIn(context);
  return inCourse(site.database, course.key, async (transaction) => {
    const { user } = await enrol(transaction, course.key, teacher, { id, ...wanted });
    if (joined && role === "student" && wanted.role !== "student")
      return { page: invitationsPage(context, await issueLinks(transaction, [user], site.address)) };
    return {
      redirect:
        key === teacher.key && wanted.role === "student"
          ? at(context, "/")
          : personAt(context, key, { done: "saved" }),
    };
  });
}

async function replaceAccess(context: CourseContext): Promise<HttpAnswer> {
  const { database, address } = context.site;
  const user = await managed(context, await otherPersonOf(context));
  const invited = await database.transaction().execute(async (transaction) => {
    await revokeAll(transaction, user);
    await untie(transaction, user);
    return issueLinks(transaction, [user], address);
  });
  return { page: invitationsPage(context, invited) };
}

async function merge(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
    user: teacher,
  } = context;
  const into = await managed(context, await personOf(context));
  const other = await findMember(database, course.key, "login", loginOf(field(context, "other")));
  if (!other || other.key === into.key) throw new HttpError(400, (words) => words.noOtherPerson);
  if (other.key === teacher.key) throw new HttpError(409, (words) => words.notYourself);
  const from = await managed(context, other);
  if (!field(context, "confirmed")) {
    const attemptsOf = async ({ key }: User): Promise<number> =>
      [...(await marksOfOne(database, key)).values()].reduce((sum, row) => sum + row.attempts, 0);
    return {
      page: mergePage(
        context,
        { user: into, attempts: await attemptsOf(into) },
        { user: from, attempts: await attemptsOf(from) },
      ),
    };
  }
  await mergeAccounts(database, from, into, teacher);
  return { redirect: personAt(context, into.key, { done: "merged" }) };
}

async function remove(context: CourseContext): Promise<HttpAnswer> {
  const user = await managed(context, await otherPersonOf(context));
  if (loginOf(field(context, "id")) !== user.login)
    throw new HttpError(400, (words) => words.typeTheId(user.id));
  await deleteAccount(context.site.database, user);
  await context.site.scrub();
  return { redirect: at(context, "/staff/people", { done: "removed" }) };
}

/** Someone who is only in an earlier edition may still need a new link, or ask to be forgotten. */
const ALSO_ARCHIVED = { worksWhenArchived: true };

export const PERSON_ROUTES: Route[] = [
  route("GET /staff/people/:key", "staff", showPerson),
  route("POST /staff/people/:key", "teacher", correct),
  route("POST /staff/people/:key/membership", "teacher", changeMembership),
  route("POST /staff/people/:key/merge", "teacher", merge),
  route("POST /staff/people/:key/link", "teacher", replaceAccess, ALSO_ARCHIVED),
  route("POST /staff/people/:key/remove", "teacher", remove, ALSO_ARCHIVED),
];
