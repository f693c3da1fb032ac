// Whom a member of a course may see. Whoever they may not see does not exist.
import { setImmediate as nextTurn } from "node:timers/promises";
import { firstOfEach } from "../../collections.ts";
import { byName } from "../../gradebook/overview/by-name.ts";
import { notFound } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import { type Member, findMember, membersOf, sharesGroup } from "../models/memberships.ts";
import { loginOf } from "../models/users.ts";

/** An assistant has the students of their own groups, or all students if they have no group. */
export function maySee(
  { user, membership, seesAll }: CourseContext,
  other: Pick<Member, "key" | "role" | "groups">,
): boolean {
  if (other.key === user.key) return true;
  if (!seesAll) return false;
  if (membership.role === "teacher") return true;
  return (
    other.role === "student" &&
    (membership.groups.length === 0 || sharesGroup(membership.groups, other.groups))
  );
}

export const isTeacher = ({ membership, seesAll }: CourseContext): boolean =>
  seesAll && membership.role === "teacher";

interface ClassView {
  /** Those of the group that the request asks for, by name. */
  students: Member[];
  /** All that the user may see, staff included. */
  members: Member[];
  groups: string[];
}

export async function classOf(context: CourseContext): Promise<ClassView> {
  const members = (await membersOf(context.site.database, context.course.key)).filter((own) =>
    maySee(context, own),
  );
  const order = byName(context.language);
  members.sort((a, b) => order(a.label, b.label));
  await nextTurn();
  const all = members.filter(({ role }) => role === "student");
  const wanted = parameter(context, "group");
  const written = [...new Set(all.flatMap((own) => own.groups))];
  const groups = firstOfEach(written, loginOf).sort(order);
  const spellings = new Set(written.filter((own) => sharesGroup([own], [wanted])));
  return {
    students: wanted ? all.filter((own) => own.groups.some((group) => spellings.has(group))) : all,
    members,
    groups,
  };
}

export async function memberBy(context: CourseContext, by: "key" | "login", value: string): Promise<Member> {
  const member = await findMember(
    context.site.database,
    context.course.key,
    by,
    by === "login" ? loginOf(value) : value,
  );
  return member && maySee(context, member) ? member : notFound();
}

/** The one whose key is in the path. */
export const personOf = (context: CourseContext): Promise<Member> =>
  memberBy(context, "key", parameter(context, "key"));
