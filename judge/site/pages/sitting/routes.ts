// A student's way into an exam, and out of it.
import { endSittingOf, sitDown } from "../../api/exams.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { needExam, seriesIn } from "../../policies/series.ts";
import type { SittingAnswer } from "../../protocol.ts";

async function start(context: CourseContext): Promise<HttpAnswer> {
  await sitDown(context, needExam(seriesIn(context)), field(context, "code"));
  return { redirect: at(context, "/") };
}

async function end(context: CourseContext): Promise<HttpAnswer> {
  await endSittingOf(context, needExam(seriesIn(context)), context.user.key);
  return { redirect: at(context, "/", { done: "sittingEnded" }) };
}

export const SITTING_ROUTES: Route[] = [
  route("POST /sitting", "member", start, { takesMovedSitting: true }),
  route("POST /sitting/end", "member", end),
  route("GET /sitting", "user", ({ sitting }) => ({
    json: {
      isRunning: sitting !== undefined,
      left: sitting?.ends && sitting.ends - Date.now(),
    } satisfies SittingAnswer,
  })),
];
