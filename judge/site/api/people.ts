import * as z from "zod/mini";
import { applyClassList } from "../class-list/apply.ts";
import { planClassList } from "../class-list/plan.ts";
import { readClassList } from "../class-list/read.ts";
import { HttpError } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { SHEET_BODY_BYTES, bodyOf } from "../http/input.ts";
import { type HttpAnswer, type Route, route } from "../http/route.ts";
import { enrol, inCourse, newAccess } from "../models/enrolment.ts";
import { COURSE_ROLES, findMember } from "../models/memberships.ts";
import { fitName, loginOf } from "../models/users.ts";
import { WORDS } from "../words/words.ts";

const USER = z.object({
  id: z.string(),
  name: z.optional(z.string()),
  email: z.optional(z.string()),
  role: z.optional(z.enum(COURSE_ROLES)),
  groups: z.optional(z.array(z.string())),
});
const CLASS_LIST = z.object({
  text: z.string(),
  apply: z.optional(z.boolean()),
  accept: z.optional(z.array(z.int())),
});

function addPerson(context: CourseContext): Promise<HttpAnswer> {
  const { site, course, user: teacher } = context;
  const given = bodyOf(context, USER);
  return inCourse(site.database, course.key, async (transaction) => {
    const member = await findMember(transaction, course.key, "login", loginOf(fitName(given.id)));
    // A script that adds a class must not hand out a colleague's link by accident.
    if (member && member.role !== "student" && !given.role)
      throw new HttpError(409, (words) => words.isStaff);
    const { user, mayManage } = await enrol(transaction, course.key, teacher, given);
    return { json: mayManage ? await newAccess(transaction, user, site.address) : { id: user.id } };
  });
}

async function takeClassList(context: CourseContext): Promise<HttpAnswer> {
  const { site, course, user, language } = context;
  const { text, apply, accept = [] } = bodyOf(context, CLASS_LIST);
  const list = await readClassList({ file: "text", bytes: Buffer.from(text) });
  const plan = await planClassList(site.database, course.key, user, list.people);
  const json = {
    added: plan.rows.filter(({ effect }) => effect === "added").map(({ id }) => id),
    changed: plan.rows.filter(({ effect }) => effect === "changed").map(({ id }) => id),
    absent: plan.absent.map(({ id }) => id),
    doubts: plan.rows.flatMap(({ person: { line }, doubt }) =>
      doubt ? { line, text: doubt(WORDS[language].doubts) } : [],
    ),
  };
  if (!apply) return { json };
  if (json.doubts.some(({ line }) => !accept.includes(line)))
    return { status: 409, json: { error: context.words.errors.doubtsLeft, ...json } };
  await applyClassList(site.database, course.key, plan.rows, undefined);
  return { json };
}

export const PEOPLE_API: Route[] = [
  route("POST /api/users", "teacher", addPerson),
  route("POST /api/class-list", "teacher", takeClassList, { bodyLimit: SHEET_BODY_BYTES }),
];
