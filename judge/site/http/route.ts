import type { FastifyReply, FastifyRequest } from "fastify";
import type { Language } from "../../messages/catalogue.ts";
import type { Content } from "../../report/html/markup.ts";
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
  user?: User;
  /** False for staff who look at the course as a student. */
  seesAll: boolean;
}

export interface CourseContext extends RequestContext {
  user: User;
}

export interface Page {
  title: string;
  body: Content;
  /** The part of the menu that it belongs to. */
  section?: "course" | "scoresheet" | "exercises" | "people" | "marks" | "account";
  isWide?: boolean;
  hasEditor?: boolean;
}

export type HttpAnswer = { status?: number } & (
  | { page: Page }
  | { json: object }
  | { redirect: string }
  | { file: string | Uint8Array; type: string; name?: string }
);

interface Address {
  method: "GET" | "POST";
  url: string;
  /** In bytes, where a body may be larger than a form's. */
  bodyLimit?: number;
}

/** A route under `/api/` takes a token, and any other the session's cookie. */
export type Route = Address &
  (
    | { access: "anyone"; answer: (call: RequestContext) => Promise<HttpAnswer> }
    | { access: "user" | "staff"; answer: (visit: CourseContext) => Promise<HttpAnswer> }
  );

export const csvFile = (name: string, file: string): HttpAnswer => ({
  file,
  name,
  type: "text/csv; charset=utf-8",
});
