// During a sitting, a student has only the exam, and only in the place where they started it.
import { HttpError, notFound } from "../http-error.ts";
import { GRACE_MILLISECONDS, findSittings, isRunning, noteOtherPlace } from "../models/sittings.ts";
import type { RequestContext } from "./context.ts";
import { clientAddress } from "./input.ts";
import type { Route } from "./route.ts";

/** Call it again once a request's body is in, since its time is that of its last byte. */
export function enterSitting(context: RequestContext): void {
  context.sitting = context.sittings.find((own) => isRunning(own, context.receivedAt));
  context.isAwaitedElsewhere = context.sitting?.holder === null;
}

export async function checkSitting(
  context: RequestContext,
  { access, takesMovedSitting, isClosedInSitting }: Omit<Route, "url" | "answer">,
): Promise<void> {
  const { site, user, memberships } = context;
  const courses = site.catalogue.courses.filter(
    ({ key, isArchived }) =>
      !isArchived && memberships.some(({ course, role }) => course === key && role === "student"),
  );
  if (!user) return;
  context.sittings = await findSittings(site.database, courses, {
    user: user.key,
    openSince: context.receivedAt - GRACE_MILLISECONDS,
  });
  enterSitting(context);
  const { sitting, isAwaitedElsewhere, credential } = context;
  if (!sitting) return;
  context.memberships = memberships.filter(({ course }) => course === sitting.course.key);
  if (isClosedInSitting && (sitting.holder === credential || access === "anyone")) notFound();
  if (access === "anyone" || sitting.holder === credential || (isAwaitedElsewhere && takesMovedSitting))
    return;
  if (isAwaitedElsewhere) throw new HttpError(403, (words) => words.sittingMoved);
  // A page that was left open asks by itself, which is nobody's try.
  if (!context.request.headers["x-user"] || context.request.method === "POST")
    await noteOtherPlace(site.database, sitting, clientAddress(context));
  context.isAwaitedElsewhere = true;
  throw new HttpError(403, (words) => words.sittingElsewhere);
}
