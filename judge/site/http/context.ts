import type { FastifyReply, FastifyRequest } from "fastify";
import type { Language } from "../../messages/language.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { SiteCourse } from "../models/courses.ts";
import type { Membership } from "../models/memberships.ts";
import type { Sitting } from "../models/sittings.ts";
import type { Site } from "../site.ts";
import type { User } from "../store/tables.ts";
import type { SiteWords } from "../words/words.ts";

/** One request, from someone who may not be signed in. */
export interface RequestContext {
  site: Site;
  request: FastifyRequest;
  reply: FastifyReply;
  language: Language;
  words: SiteWords;
  /** When its last byte came in. */
  receivedAt: number;
  user?: User;
  /** The hash of their session or token. */
  credential?: string;
  /** Those that run, or have only just ended. */
  sittings: Sitting[];
  /** The one that runs. */
  sitting?: Sitting;
  /** Their sitting is not at this session or token. */
  isAwaitedElsewhere?: boolean;
  /** In the courses that are served, in their order. */
  memberships: Membership[];
  /** Staff have asked to see the site as a student does. */
  viewsAsStudent: boolean;
  course?: SiteCourse;
  membership?: Membership;
  /** They are staff of `course`, and do not look at it as a student. */
  seesAll: boolean;
}

export interface UserContext extends RequestContext {
  user: User;
}

export interface CourseContext extends UserContext {
  course: SiteCourse;
  membership: Membership;
}

/** From here on, the request is about this course. To someone who is not in it, it does not exist. */
export function enter(context: UserContext, course: SiteCourse): CourseContext {
  const membership = context.memberships.find((own) => own.course === course.key) ?? notFound();
  return Object.assign(context, {
    course,
    membership,
    seesAll: membership.role !== "student" && !context.viewsAsStudent,
  });
}

export function coursesOf({ site, memberships }: RequestContext): SiteCourse[] {
  return site.catalogue.courses.filter(({ key }) => memberships.some(({ course }) => course === key));
}

export function refuseArchived({ course }: CourseContext): void {
  if (course.isArchived) throw new HttpError(409, (words) => words.archived);
}
