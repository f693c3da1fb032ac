import { LANGUAGES } from "../../../messages/language.ts";
import { holderOf, issue, revoke } from "../../auth/credentials.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { checkPassword, courseToJoin, joinAs, joinAsNewcomer, setPassword } from "../../auth/sign-in.ts";
import { HttpError } from "../../http-error.ts";
import { at, ownPath, withQuery } from "../../http/addresses.ts";
import { isFromElsewhere } from "../../http/authorize.ts";
import type { RequestContext, UserContext } from "../../http/context.ts";
import { cookie, setCookie } from "../../http/cookies.ts";
import { clientAddress, field, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { changeUser } from "../../models/users.ts";
import type { User } from "../../store/tables.ts";
import { accountPage, confirmLinkPage, joinPage, signInPage, tokenPage } from "./page.ts";

async function endSession(context: RequestContext): Promise<void> {
  const session = cookie(context, "session");
  if (session) await revoke(context.site.database, session);
  setCookie(context, "view", undefined);
}

export async function signIn(context: RequestContext, user: User, next = "/"): Promise<HttpAnswer> {
  const { database } = context.site;
  await endSession(context);
  await changeUser(database, user, { seen_at: Date.now() });
  setCookie(context, "session", await issue(database, user, "session"));
  return { redirect: ownPath(next) };
}

async function signOut(context: RequestContext): Promise<HttpAnswer> {
  await endSession(context);
  setCookie(context, "session", undefined);
  return { redirect: withQuery("/sign-in", { done: "signedOut" }) };
}

async function holderOfLink(context: RequestContext): Promise<User> {
  const holder = await holderOf(context.site.database, "link", parameter(context, "secret"));
  if (!holder) throw new HttpError(404, (words) => words.deadLink);
  return holder.user;
}

/** Asks first where someone could be led into a classmate's account without noticing. */
async function openLink(context: RequestContext): Promise<HttpAnswer> {
  const holder = await holderOfLink(context);
  if (context.user?.key === holder.key) return { redirect: "/" };
  return context.user || isFromElsewhere(context) || context.request.method === "HEAD"
    ? { page: confirmLinkPage(context, holder) }
    : signIn(context, holder);
}

async function joinClass(context: RequestContext): Promise<HttpAnswer> {
  const { site, user } = context;
  const course = await courseToJoin(site, parameter(context, "secret"));
  const next = at({ site, course }, "/");
  if (user && field(context, "as") === user.key)
    return (await joinAs(site.database, course.key, user), { redirect: next });
  const given = {
    id: field(context, "id"),
    name: field(context, "name"),
    password: field(context, "password"),
  };
  return signIn(
    context,
    await joinAsNewcomer(site.database, course.key, given, clientAddress(context)),
    next,
  );
}

async function changePassword(context: UserContext): Promise<HttpAnswer> {
  const { site, user } = context;
  // A password would outlast the school account, and get round the school's second factor.
  if (isTied(user, site.school)) throw new HttpError(409, (words) => words.schoolHasPassword);
  if (user.password)
    await checkPassword(site.database, user.id, field(context, "current"), clientAddress(context));
  await setPassword(site.database, user, field(context, "password"));
  return signIn(context, user, at(context, "/account", { done: "password" }));
}

async function chooseLanguage(context: RequestContext): Promise<HttpAnswer> {
  setCookie(
    context,
    "language",
    LANGUAGES.find((own) => own === field(context, "language")),
  );
  return { redirect: ownPath(field(context, "next")) };
}

async function signInWithPassword(context: RequestContext): Promise<HttpAnswer> {
  const user = await checkPassword(
    context.site.database,
    field(context, "id"),
    field(context, "password"),
    clientAddress(context),
  );
  return signIn(context, user, field(context, "next"));
}

const NOT_IN_SITTING = { isClosedInSitting: true };

export const SIGN_IN_ROUTES: Route[] = [
  route("GET /sign-in", "anyone", (context) =>
    context.user
      ? { redirect: ownPath(parameter(context, "next")) }
      : { page: signInPage(context, parameter(context, "next")) },
  ),
  route("POST /sign-in", "anyone", signInWithPassword),
  route("POST /sign-out", "anyone", signOut),
  route("GET /link/:secret", "anyone", openLink),
  route("POST /link/:secret", "anyone", async (context) => signIn(context, await holderOfLink(context))),
  route(
    "GET /join/:secret",
    "anyone",
    async (context) => ({
      page: joinPage(context, await courseToJoin(context.site, parameter(context, "secret"))),
    }),
    NOT_IN_SITTING,
  ),
  route("POST /join/:secret", "anyone", joinClass, NOT_IN_SITTING),
  route("POST /language", "anyone", chooseLanguage),
  route("GET /account", "user", (context) => ({ page: accountPage(context) }), NOT_IN_SITTING),
  route("POST /account/password", "user", changePassword, NOT_IN_SITTING),
  route(
    "POST /account/token",
    "user",
    async (context) => ({
      page: tokenPage(context, await issue(context.site.database, context.user, "token")),
    }),
    NOT_IN_SITTING,
  ),
];
