// Signing in with a school account: to the school's provider, and back.
import { attemptIn, newAttempt } from "../../auth/oidc/attempt.ts";
import { SchoolSignInError } from "../../auth/oidc/sign-in-error.ts";
import { userOfSchoolAccount } from "../../auth/school-accounts.ts";
import { notFound } from "../../http-error.ts";
import { SCHOOL_CALLBACK, SCHOOL_SIGN_IN, ownPath } from "../../http/addresses.ts";
import type { RequestContext } from "../../http/context.ts";
import { cookie, setCookie } from "../../http/cookies.ts";
import { parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { schoolRefusalPage } from "./page.ts";
import { signIn } from "./routes.ts";

function refuse(context: RequestContext, error: unknown, next: string): HttpAnswer {
  if (!(error instanceof SchoolSignInError)) throw error;
  if (error.fault) context.site.warn(`school sign-in: ${error.fault}`);
  return { status: error.status, page: schoolRefusalPage(context, error, next) };
}

async function goToSchool(context: RequestContext): Promise<HttpAnswer> {
  const school = context.site.school ?? notFound();
  const attempt = newAttempt(ownPath(parameter(context, "next")));
  try {
    const redirect = await school.signInAddress(attempt, context.site.address + SCHOOL_CALLBACK);
    setCookie(context, "school", attempt.cookie);
    return { redirect };
  } catch (error) {
    return refuse(context, error, attempt.next);
  }
}

async function comeBack(context: RequestContext): Promise<HttpAnswer> {
  const { site, request } = context;
  const school = site.school ?? notFound();
  const attempt = attemptIn(cookie(context, "school"));
  // The cookie stays, since the attempt that it holds may still come back in another tab.
  if (attempt?.state !== parameter(context, "state"))
    return refuse(context, new SchoolSignInError("expired"), attempt?.next ?? "/");
  setCookie(context, "school", undefined);
  // Behind a proxy, the request does not tell the address that the provider knows.
  const callback = new URL(SCHOOL_CALLBACK, site.address);
  callback.search = new URL(request.url, site.address).search;
  try {
    const account = await school.accountAt(callback, attempt);
    return await signIn(context, await userOfSchoolAccount(site.database, school, account), attempt.next);
  } catch (error) {
    return refuse(context, error, attempt.next);
  }
}

export const SCHOOL_ROUTES: Route[] = [
  route(`GET ${SCHOOL_SIGN_IN}`, "anyone", goToSchool),
  route(`GET ${SCHOOL_CALLBACK}`, "anyone", comeBack),
];
