// The pages' own addresses, for links and redirects.
import type { SiteExercise } from "../models/exercises.ts";
import type { SiteWords } from "../words/words.ts";
import type { RequestContext } from "./context.ts";

type Query = Record<string, string | undefined> & { done?: keyof SiteWords["done"] };
type Within = Pick<RequestContext, "site" | "course">;

export const SCHOOL_SIGN_IN = "/sign-in/school";
/** The school's provider has this address on file, so it must stay as it is. */
export const SCHOOL_CALLBACK = "/sign-in/school/callback";

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Only a site with several courses needs to name one. */
export function courseParameter({ site, course }: Within): string | undefined {
  return site.catalogue.courses.length > 1 ? course?.id : undefined;
}

export function at(context: Within, path: string, query?: Query): string {
  return withQuery(path, { course: courseParameter(context), ...query });
}

/** Only a path of this site. To a browser, `//host` and `/\host` are other sites. */
export function ownPath(path: string): string {
  return /^\/(?![/\\])[!-~]*$/.test(path) ? path : "/";
}

const pathOf = ({ id }: SiteExercise): string => id.split("/").map(encodeURIComponent).join("/");

export const exerciseAt = (context: Within, exercise: SiteExercise, query?: Query): string =>
  at(context, `/exercises/${pathOf(exercise)}`, query);
export const overviewAt = (context: Within, exercise: SiteExercise, query?: Query): string =>
  at(context, `/staff/exercises/${pathOf(exercise)}`, query);
export const personAt = (context: Within, key: string, query?: Query): string =>
  at(context, `/staff/people/${key}`, query);
export const workAt = (context: Within, key: string, exercise: SiteExercise, query?: Query): string =>
  at(context, `/staff/people/${key}/work/${pathOf(exercise)}`, query);
