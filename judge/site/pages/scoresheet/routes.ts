import { setImmediate as nextTurn } from "node:timers/promises";
import { byName } from "../../../gradebook/overview/by-name.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { found, pageOf } from "../../layout/paging.ts";
import { queueNotes } from "../../layout/queue-notes.ts";
import { exercisesIn } from "../../layout/scope.ts";
import { type MarkSums, countsByExercise, marksOfMany, sumsByStudent } from "../../models/class-marks.ts";
import { type SiteExercise, hasOpened } from "../../models/exercises.ts";
import { extensionsIn } from "../../models/extensions.ts";
import type { Member } from "../../models/memberships.ts";
import { classOf } from "../../policies/people.ts";
import {
  SCORESHEET_SHOWS,
  SCORESHEET_SORTS,
  type ScoresheetShow,
  type ScoresheetSort,
  scoresheetPage,
} from "./page.ts";

const SHOWS: Record<ScoresheetShow, (sums: MarkSums | undefined, exercises: number) => boolean> = {
  all: () => true,
  notStarted: (sums) => !sums?.tried,
  notDone: (sums, exercises) => (sums?.solved ?? 0) < exercises,
  done: (sums, exercises) => sums?.solved === exercises,
  extended: () => true,
};

async function chosenStudents(
  context: CourseContext,
  students: Member[],
  exercises: SiteExercise[],
): Promise<Member[]> {
  const { database } = context.site;
  const show = SCORESHEET_SHOWS.find((own) => own === parameter(context, "show")) ?? "all";
  const sort = SCORESHEET_SORTS.find((own) => own === parameter(context, "sort")) ?? "name";
  let chosen = found(context, students);
  if (show === "extended") {
    const keys = new Set(exercises.map(({ key }) => key));
    const extended = new Set(
      (await extensionsIn(database, context.course.key))
        .filter((own) => keys.has(own.exercise))
        .map((own) => own.user_key),
    );
    chosen = chosen.filter(({ key }) => extended.has(key));
  }
  const opened = exercises.filter(hasOpened);
  const needsSums = sort === "highest" || sort === "lowest" || (show !== "all" && show !== "extended");
  const sums = needsSums ? await sumsByStudent(database, chosen, opened) : new Map<string, MarkSums>();
  const total = ({ key }: Member): number => sums.get(key)?.points ?? 0;
  const order = byName(context.language);
  const sorts: Record<ScoresheetSort, (a: Member, b: Member) => number> = {
    name: () => 0,
    lastName: (a, b) => order(a.name.replace(/^\S+ /, ""), b.name.replace(/^\S+ /, "")),
    id: (a, b) => order(a.id, b.id),
    highest: (a, b) => total(b) - total(a),
    lowest: (a, b) => total(a) - total(b),
  };
  return chosen.filter(({ key }) => SHOWS[show](sums.get(key), opened.length)).sort(sorts[sort]);
}

async function showScoresheet(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    course,
  } = context;
  const { exercises } = exercisesIn(context, parameter(context, "scope"));
  const { students, members, groups } = await classOf(context);
  const paged = pageOf(context, await chosenStudents(context, students, exercises), exercises.length);
  const rows = [];
  for await (const row of marksOfMany(database, paged.items, exercises)) rows.push(row);
  const sums = await countsByExercise(database, students, exercises);
  const extensions = await extensionsIn(
    database,
    course.key,
    paged.items.map(({ key }) => key),
  );
  const hasStudents = members.some(({ role }) => role === "student");
  const queue = await queueNotes(context, members);
  await nextTurn();
  return {
    page: scoresheetPage(context, { exercises, rows, sums, extensions, paged, groups, hasStudents, queue }),
  };
}

export const SCORESHEET_ROUTES: Route[] = [route("GET /staff/scoresheet", "staff", showScoresheet)];
