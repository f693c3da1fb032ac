// Who is asking, and whether they may.
import type { FastifyReply, FastifyRequest } from "fastify";
import { LANGUAGES, type Language } from "../../messages/language.ts";
import { hashOf, holderOf } from "../auth/credentials.ts";
import { HttpError } from "../http-error.ts";
import type { Site } from "../site.ts";
import { WORDS } from "../words/words.ts";
import { type RequestContext, type UserContext, coursesOf, enter, refuseArchived } from "./context.ts";
import { cookie } from "./cookies.ts";
import { parameter } from "./input.ts";
import type { Route } from "./route.ts";
import { checkSitting } from "./sitting.ts";

export function isApi({ routeOptions, url }: FastifyRequest): boolean {
  return (routeOptions.url ?? url).startsWith("/api/");
}

function languageWanted(exchange: Pick<RequestContext, "site" | "request" | "reply">): Language {
  const accepted = exchange.request.headers["accept-language"]?.toLowerCase().split(",") ?? [];
  const wishes = [cookie(exchange, "language"), ...accepted.map((own) => own.trim().split(/[-;]/)[0])];
  return wishes.flatMap((wish) => LANGUAGES.filter((own) => own === wish))[0] ?? "en";
}

/** A stranger's, until `authorize` has looked. */
export function contextOf(site: Site, request: FastifyRequest, reply: FastifyReply): RequestContext {
  const language = languageWanted({ site, request, reply });
  return {
    site,
    request,
    reply,
    language,
    words: WORDS[language],
    receivedAt: Date.now(),
    memberships: [],
    sittings: [],
    viewsAsStudent: false,
    seesAll: false,
  };
}

/** A browser says where a request comes from. What says nothing is no browser, and has nobody's cookie to misuse. */
export function isFromElsewhere({ site, request: { headers } }: RequestContext): boolean {
  const { origin, host, "sec-fetch-site": source } = headers;
  if (source !== undefined) return source !== "same-origin" && source !== "none";
  return origin !== undefined && origin !== site.address && origin !== `http://${host}`;
}

async function authenticate(context: RequestContext): Promise<void> {
  const { site, request } = context;
  const { authorization = "", "x-user": expected } = request.headers;
  const secret = isApi(request) ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : cookie(context, "session");
  const holder = await holderOf(site.database, isApi(request) ? "token" : "session", secret);
  // A tab that one student left open must not write into the account of the next.
  if (!holder || (expected && expected !== holder.user.key)) return;
  Object.assign(context, holder);
  context.credential = hashOf(secret!);
}

export async function authorize(
  context: RequestContext,
  wanted: Omit<Route, "url" | "answer">,
): Promise<void> {
  const { access, method, worksWhenArchived } = wanted;
  const { request } = context;
  if (!isApi(request) && method !== "GET" && isFromElsewhere(context))
    throw new HttpError(403, (words) => words.crossSite);
  await authenticate(context);
  if (access !== "anyone" && !context.user)
    throw new HttpError(401, (words) => (isApi(request) ? words.noToken : words.signedOut));
  const isForStaff = access === "staff" || access === "teacher";
  context.viewsAsStudent = !isApi(request) && !isForStaff && cookie(context, "view") === "student";
  await checkSitting(context, wanted);
  const courseId = parameter(context, "course").normalize();
  const course = coursesOf(context).find(({ id }) => id === courseId || !courseId);
  const inside = course && enter(context as UserContext, course);
  if (access === "anyone" || (access === "user" && (inside || !courseId))) return;
  if (!inside) throw new HttpError(404, (words) => (courseId ? words.notFound : words.noCourse));
  if (isForStaff && !inside.seesAll) throw new HttpError(403, (words) => words.staffOnly);
  if (access === "teacher" && inside.membership.role !== "teacher")
    throw new HttpError(403, (words) => words.teachersOnly);
  if (method === "POST" && !worksWhenArchived) refuseArchived(inside);
}
