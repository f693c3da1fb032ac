import type { Content } from "../../report/html/markup.ts";
import type { CourseContext, RequestContext, UserContext } from "./context.ts";

export type MenuSection = "course" | "scoresheet" | "exercises" | "marking" | "people" | "marks" | "account";

export interface SitePage {
  title: string;
  body: Content;
  section?: MenuSection;
  isWide?: boolean;
  hasEditor?: boolean;
}

export type HttpAnswer = { status?: number } & (
  | { page: SitePage }
  | { json: object }
  | { redirect: string }
  | { file: string | Uint8Array; type: string; name?: string }
);

interface RouteOptions {
  /** In bytes, where a body may be larger than a form's. */
  bodyLimit?: number;
  /** Its time decides a mark. */
  isHandIn?: boolean;
  /** It may be sent to an earlier edition, which is otherwise only read. */
  worksWhenArchived?: boolean;
  /** It does not exist for a student in a sitting. */
  isClosedInSitting?: boolean;
  /** It works where a student goes on with a sitting that staff have moved. */
  takesMovedSitting?: boolean;
}

interface Contexts {
  anyone: RequestContext;
  /** The route itself finds out which course it is about, if any. */
  user: UserContext;
  /** These three are about the course in `?course=`, or else the user's first. */
  member: CourseContext;
  staff: CourseContext;
  teacher: CourseContext;
}

type RouteAccess = keyof Contexts;

/** A route under `/api/` takes a token, and any other the session's cookie. */
export interface Route extends RouteOptions {
  method: "GET" | "POST";
  url: string;
  access: RouteAccess;
  answer: (context: RequestContext) => Promise<HttpAnswer> | HttpAnswer;
}

export function route<Access extends RouteAccess>(
  address: `${Route["method"]} /${string}`,
  access: Access,
  answer: (context: Contexts[Access]) => Promise<HttpAnswer> | HttpAnswer,
  options: RouteOptions = {},
): Route {
  const [method, url] = address.split(" ") as [Route["method"], string];
  return { method, url, access, answer: answer as Route["answer"], ...options };
}

export const csvFile = (name: string, file: string | Uint8Array): HttpAnswer => ({
  file,
  name,
  type: "text/csv; charset=utf-8",
});
