// Who is asking, and whether they may. This runs before any body is read.
import type { FastifyReply, FastifyRequest } from "fastify";
import { LANGUAGES, type Language } from "../../messages/catalogue.ts";
import { holderOf } from "../auth/credentials.ts";
import { HttpError } from "../http-error.ts";
import type { Site } from "../site.ts";
import { WORDS } from "../words/words.ts";
import { cookie } from "./cookies.ts";
import type { RequestContext, Route } from "./route.ts";

export function isApi({ routeOptions, url }: FastifyRequest): boolean {
  return (routeOptions.url ?? url).startsWith("/api/");
}

function languageOf(exchange: Pick<RequestContext, "site" | "request" | "reply">): Language {
  const accepted = exchange.request.headers["accept-language"]?.toLowerCase().split(",") ?? [];
  const wishes = [cookie(exchange, "language"), ...accepted.map((own) => own.trim().split(/[-;]/)[0])];
  return wishes.flatMap((wish) => LANGUAGES.filter((own) => own === wish))[0] ?? "en";
}

/** A stranger's, until `admit` has looked. */
export function callOf(site: Site, request: FastifyRequest, reply: FastifyReply): RequestContext {
  const language = languageOf({ site, request, reply });
  return { site, request, reply, language, words: WORDS[language], seesAll: false };
}

/** A browser says where a request comes from. What says nothing is no browser, and has nobody's cookie to misuse. */
export function isFromElsewhere({ site, request: { headers } }: RequestContext): boolean {
  const { origin, host, "sec-fetch-site": source } = headers;
  if (source !== undefined) return source !== "same-origin" && source !== "none";
  return origin !== undefined && origin !== site.address && origin !== `http://${host}`;
}

export async function authorize(call: RequestContext, { access, method }: Pick<Route, "access" | "method">): Promise<void> {
  const { site, request } = call;
  const { authorization = "", "x-user": expected } = request.headers;
  if (!isApi(request) && method !== "GET" && isFromElsewhere(call))
    throw new HttpError(403, (words) => words.crossSite);
  const user = isApi(request)
    ? await holderOf(site.database, "token", /^Bearer +(\S+)$/i.exec(authorization)?.[1])
    : await holderOf(site.database, "session", cookie(call, "session"));
  // A tab that one student left open must not write into the account of the next.
  if (!expected || expected === user?.key) call.user = user;
  call.seesAll =
    call.user?.staff === 1 && (isApi(request) || access === "staff" || cookie(call, "view") !== "student");
  if (access !== "anyone" && !call.user)
    throw new HttpError(401, (words) => (isApi(request) ? words.noToken : words.signedOut));
  if (access === "staff" && !call.user!.staff) throw new HttpError(403, (words) => words.staffOnly);
}
