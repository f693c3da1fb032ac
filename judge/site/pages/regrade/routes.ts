import { HttpError, notFound } from "../../http-error.ts";
import { at, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { settleMarks } from "../../models/marks.ts";
import { changedAttempts, movesBy, previewOf } from "../../models/regrade-moves.ts";
import {
  applyRegrade,
  discardRegrade,
  findRegrade,
  progressOf,
  startRegrade,
} from "../../models/regrades.ts";
import { exerciseBy, needGradable } from "../../policies/exercises.ts";
import { classOf } from "../../policies/people.ts";
import type { RegradeRow } from "../../store/tables.ts";
import { regradePage } from "./page.ts";

async function regradeOf(context: CourseContext): Promise<[RegradeRow, SiteExercise]> {
  const regrade = (await findRegrade(context.site.database, parameter(context, "id"))) ?? notFound();
  const { exercises, retired } = context.course;
  return [regrade, [...exercises, ...retired].find(({ key }) => key === regrade.exercise) ?? notFound()];
}

async function showRegrade(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const [regrade, exercise] = await regradeOf(context);
  const progress = await progressOf(database, regrade.id);
  const { students, groups } = await classOf(context);
  const isRunning = regrade.is_automatic || progress.done < progress.total;
  const phase =
    regrade.state !== "open"
      ? regrade.state
      : regrade.version !== exercise.version
        ? "stale"
        : isRunning
          ? "running"
          : "ready";
  if (phase === "applied") await settleMarks(database, exercise.key);
  const moves =
    phase === "ready"
      ? await previewOf(database, regrade, exercise, students)
      : phase === "applied"
        ? await movesBy(database, regrade, students)
        : [];
  const attempts =
    phase === "ready" || phase === "applied"
      ? await changedAttempts(database, regrade.id, students)
      : { count: 0, first: [] };
  return {
    page: regradePage(context, { regrade, exercise, phase, progress, moves, attempts, students, groups }),
  };
}

async function decide(context: CourseContext): Promise<HttpAnswer> {
  const { site, user } = context;
  const [regrade, exercise] = await regradeOf(context);
  if (field(context, "discard")) {
    await discardRegrade(site.database, regrade.id);
    return { redirect: overviewAt(context, exercise) };
  }
  if (!(await applyRegrade(site, regrade, user))) throw new HttpError(409, (words) => words.regradeNotReady);
  await site.catalogue.settle();
  return { redirect: at(context, `/staff/regrades/${regrade.id}`, { done: "regraded" }) };
}

export const REGRADE_ROUTES: Route[] = [
  route("POST /staff/regrades", "teacher", async (context) => {
    const { key } = needGradable(context, exerciseBy(context));
    return {
      redirect: at(context, `/staff/regrades/${await startRegrade(context.site, key, context.user, false)}`),
    };
  }),
  route("GET /staff/regrades/:id", "staff", showRegrade),
  route("POST /staff/regrades/:id", "teacher", decide),
];
