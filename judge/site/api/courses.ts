import * as z from "zod/mini";
import { coursesOf, enter } from "../http/context.ts";
import { bodyOf } from "../http/input.ts";
import { type Route, route } from "../http/route.ts";
import { titleOf } from "../models/exercises.ts";
import { noticesOf } from "../models/notices.ts";
import { applyAutomaticRegrades, startRegrade } from "../models/regrades.ts";
import { exerciseBy, mayOpen, needGradable, visibleExercises } from "../policies/exercises.ts";

export const COURSE_API: Route[] = [
  route("GET /api/courses", "user", (context) => ({
    json: coursesOf(context).map(({ key, id, title }) => ({
      id,
      title,
      role: context.memberships.find(({ course }) => course === key)!.role,
    })),
  })),
  route("GET /api/exercises", "member", (context) => ({
    json: visibleExercises(context)
      .filter(mayOpen)
      .map((exercise) => ({ id: exercise.id, title: titleOf(exercise, context.language) })),
  })),
  route("GET /api/notices", "staff", async ({ site, course, language }) => ({
    json: await noticesOf(site, course, language),
  })),
  route("POST /api/regrades", "teacher", async (context) => {
    const { site, user, course } = context;
    const { exercise: id } = bodyOf(context, z.object({ exercise: z.string() }));
    // A script asks right after it has saved the plan.
    await site.catalogue.check();
    const current = enter(
      context,
      site.catalogue.courses.find(({ key }) => key === course.key)!,
    );
    const regrade = await startRegrade(site, needGradable(current, exerciseBy(current, id)).key, user, true);
    await applyAutomaticRegrades(site);
    await site.catalogue.settle();
    return { status: 202, json: { id: regrade } };
  }),
];
