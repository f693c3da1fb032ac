// The pages' own addresses, for links and redirects.
import type { SiteWords } from "../words/words.ts";

type Query = Record<string, string | undefined> & { done?: keyof SiteWords["done"] };

export function at(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

const pathOf = (exercise: string): string => exercise.split("/").map(encodeURIComponent).join("/");

export const SCHOOL_SIGN_IN = "/sign-in/school";
/** The school's provider has this address on file, so it must stay as it is. */
export const SCHOOL_CALLBACK = "/sign-in/school/callback";

export const exerciseAt = (id: string, query?: Query): string => at(`/exercises/${pathOf(id)}`, query);
export const overviewAt = (id: string): string => `/staff/exercises/${pathOf(id)}`;
export const personAt = (key: string, query?: Query): string => at(`/staff/people/${key}`, query);
export const workAt = (key: string, id: string, query?: Query): string =>
  at(`/staff/people/${key}/work/${pathOf(id)}`, query);
