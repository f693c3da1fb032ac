// Signing in with a school account: to the school's provider, and back.
import { userOfSchoolAccount } from "../../auth/school-accounts.ts";
import { SCHOOL_CALLBACK, SCHOOL_SIGN_IN } from "../../http/addresses.ts";
import { cookie, setCookie } from "../../http/cookies.ts";
import { parameter } from "../../http/input.ts";
import type { HttpAnswer, RequestContext, Route } from "../../http/route.ts";
import { schoolRefusalPage } from "./page.ts";
import { notFound } from "../../http-error.ts";
import { attemptIn, newAttempt } from "../../auth/oidc/attempt.ts";
import { SchoolSignInError } from "../../auth/oidc/sign-in-error.ts";
import { ownPath, signIn } from "./routes.ts";

function refuse(call: RequestContext, error: unknown, next: string): HttpAnswer {
  if (!(error instanceof SchoolSignInError)) throw error;
  if (error.fault) call.site.warn(`school sign-in: ${error.fault}`);
  return { status: error.status, page: schoolRefusalPage(call, error, next) };
}

async function goToSchool(call: RequestContext): Promise<HttpAnswer> {
  const school = call.site.school ?? notFound();
  const attempt = newAttempt(ownPath(parameter(call, "next")));
  try {
    const redirect = await school.signInAddress(attempt, call.site.address + SCHOOL_CALLBACK);
    setCookie(call, "school", attempt.cookie);
    return { redirect };
  } catch (error) {
    return refuse(call, error, attempt.next);
  }
}

async function comeBack(call: RequestContext): Promise<HttpAnswer> {
  const { site, request } = call;
  const school = site.school ?? notFound();
  const attempt = attemptIn(cookie(call, "school"));
  // The cookie stays, since the attempt that it holds may still come back in another tab.
  if (attempt?.state !== parameter(call, "state"))
    return refuse(call, new SchoolSignInError("expired"), attempt?.next ?? "/");
  setCookie(call, "school", undefined);
  // Behind a proxy, the request does not tell the address that the provider knows.
  const callback = new URL(SCHOOL_CALLBACK, site.address);
  callback.search = new URL(request.url, site.address).search;
  try {
    const account = await school.accountAt(callback, attempt);
    return await signIn(call, await userOfSchoolAccount(site.database, school, account), attempt.next);
  } catch (error) {
    return refuse(call, error, attempt.next);
  }
}

export const SCHOOL_ROUTES: Route[] = [
  { method: "GET", url: SCHOOL_SIGN_IN, access: "anyone", answer: goToSchool },
  { method: "GET", url: SCHOOL_CALLBACK, access: "anyone", answer: comeBack },
];
