import { LANGUAGES } from "../../../messages/catalogue.ts";
import { holderOf, issue, revoke } from "../../auth/credentials.ts";
import { checkJoinLink, checkPassword, join, setPassword } from "../../auth/sign-in.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { changeUser } from "../../models/users.ts";
import { at } from "../../http/addresses.ts";
import { isFromElsewhere } from "../../http/authorize.ts";
import { cookie, setCookie } from "../../http/cookies.ts";
import { field, parameter } from "../../http/input.ts";
import type { HttpAnswer, RequestContext, Route, CourseContext } from "../../http/route.ts";
import { accountPage, confirmLinkPage, joinPage, signInPage, tokenPage } from "./page.ts";
import { HttpError } from "../../http-error.ts";
import type { User } from "../../store/tables.ts";

/** Only a path of this site. To a browser, `//host` and `/\host` are other sites. */
export function ownPath(path: string): string {
  return /^\/(?![/\\])[!-~]*$/.test(path) ? path : "/";
}

async function endSession(call: RequestContext): Promise<void> {
  const session = cookie(call, "session");
  if (session) await revoke(call.site.database, session);
  setCookie(call, "view", undefined);
}

export async function signIn(call: RequestContext, user: User, next = "/"): Promise<HttpAnswer> {
  const { database } = call.site;
  await endSession(call);
  await changeUser(database, user, { seen_at: Date.now() });
  setCookie(call, "session", await issue(database, user, "session"));
  return { redirect: ownPath(next) };
}

async function signOut(call: RequestContext): Promise<HttpAnswer> {
  await endSession(call);
  setCookie(call, "session", undefined);
  return { redirect: at("/sign-in", { done: "signedOut" }) };
}

async function holderOfLink(call: RequestContext): Promise<User> {
  const holder = await holderOf(call.site.database, "link", parameter(call, "secret"));
  if (!holder) throw new HttpError(404, (words) => words.deadLink);
  return holder;
}

/** Asks first where someone could be led into a classmate's account without noticing. */
async function openLink(call: RequestContext): Promise<HttpAnswer> {
  const holder = await holderOfLink(call);
  if (call.user?.key === holder.key) return { redirect: "/" };
  return call.user || isFromElsewhere(call) || call.request.method === "HEAD"
    ? { page: confirmLinkPage(call, holder) }
    : signIn(call, holder);
}

async function joinClass(call: RequestContext): Promise<HttpAnswer> {
  const { site, request } = call;
  await checkJoinLink(site.database, parameter(call, "secret"));
  return signIn(
    call,
    await join(
      site.database,
      { id: field(call, "id"), name: field(call, "name") },
      field(call, "password"),
      request.ip,
    ),
  );
}

async function changePassword(visit: CourseContext): Promise<HttpAnswer> {
  const { site, user, request } = visit;
  // A password would outlast the school account, and get round the school's second factor.
  if (isTied(user, site.school)) throw new HttpError(409, (words) => words.schoolHasPassword);
  if (user.password) await checkPassword(site.database, user.id, field(visit, "current"), request.ip);
  await setPassword(site.database, user, field(visit, "password"));
  return signIn(visit, user, at("/account", { done: "password" }));
}

async function chooseLanguage(call: RequestContext): Promise<HttpAnswer> {
  setCookie(
    call,
    "language",
    LANGUAGES.find((own) => own === field(call, "language")),
  );
  return { redirect: ownPath(field(call, "next")) };
}

export const ENTRANCE_ROUTES: Route[] = [
  {
    method: "GET",
    url: "/sign-in",
    access: "anyone",
    answer: async (call) =>
      call.user
        ? { redirect: ownPath(parameter(call, "next")) }
        : { page: signInPage(call, parameter(call, "next")) },
  },
  {
    method: "POST",
    url: "/sign-in",
    access: "anyone",
    answer: async (call) =>
      signIn(
        call,
        await checkPassword(call.site.database, field(call, "id"), field(call, "password"), call.request.ip),
        field(call, "next"),
      ),
  },
  { method: "POST", url: "/sign-out", access: "anyone", answer: signOut },
  { method: "GET", url: "/link/:secret", access: "anyone", answer: openLink },
  {
    method: "POST",
    url: "/link/:secret",
    access: "anyone",
    answer: async (call) => signIn(call, await holderOfLink(call)),
  },
  {
    method: "GET",
    url: "/join/:secret",
    access: "anyone",
    async answer(call) {
      await checkJoinLink(call.site.database, parameter(call, "secret"));
      return { page: joinPage(call) };
    },
  },
  { method: "POST", url: "/join/:secret", access: "anyone", answer: joinClass },
  { method: "POST", url: "/language", access: "anyone", answer: chooseLanguage },
  { method: "GET", url: "/account", access: "user", answer: async (visit) => ({ page: accountPage(visit) }) },
  { method: "POST", url: "/account/password", access: "user", answer: changePassword },
  {
    method: "POST",
    url: "/account/token",
    access: "user",
    answer: async (visit) => ({
      page: tokenPage(visit, await issue(visit.site.database, visit.user, "token")),
    }),
  },
];
