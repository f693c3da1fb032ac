// A student's time at an exam. It is stored with each of the exam's exercises, so a new title changes nothing.
import { sql } from "kysely";
import { groupsOf } from "../../collections.ts";
import { HttpError } from "../http-error.ts";
import type { Database, SittingRow, User } from "../store/tables.ts";
import { type SiteCourse, seriesOf } from "./courses.ts";
import { extensionsIn } from "./extensions.ts";
import { lockMarks } from "./marks.ts";
import { type Extension, deadlineOf } from "./series-rules.ts";

/** So long after its end, the last that was typed may still come in. */
export const GRACE_MILLISECONDS = 3000;

/** An exam's series, with its exercises. */
export type SiteExam = ReturnType<typeof seriesOf>[number];

export interface Sitting extends Omit<SittingRow, "exercise"> {
  course: SiteCourse;
  exam: SiteExam;
  /** Undefined while only the student or a teacher can end it. */
  ends?: number;
  /** Their own extra time. */
  minutes: number;
}

export const keysIn = ({ exercises }: SiteExam): string[] => exercises.map(({ key }) => key);

function examsOf({ exercises }: SiteCourse): SiteExam[] {
  return seriesOf(exercises).filter(({ series }) => series.exam);
}

/** The later deadline and the most minutes that they have for any of its exercises. */
export function examExtension(extensions: Extension[]): Extension {
  const most = (part: keyof Extension): number => Math.max(0, ...extensions.map((own) => own[part]));
  return { deadline: most("deadline"), minutes: most("minutes"), attempts: 0 };
}

export const extraForAll = ({ exercises }: SiteExam): number =>
  Math.max(...exercises.map(({ extraMinutes }) => extraMinutes));

/** When a sitting that starts then would end. */
export function endOfSitting(exam: SiteExam, extension: Extension, startedAt: number): number | undefined {
  const { series } = exam;
  const minutes = extension.minutes + extraForAll(exam);
  const byClock = series.exam?.minutes
    ? startedAt + Math.round(60_000 * (series.exam.minutes + minutes))
    : Infinity;
  const end = Math.min(byClock, deadlineOf(series, { ...extension, minutes }) ?? Infinity);
  return Number.isFinite(end) ? end : undefined;
}

type SittingFilter = { user?: string; exam?: SiteExam; openSince?: number };

/** One whose exercises are no exam any more is left out. */
export async function findSittings(
  database: Database,
  courses: SiteCourse[],
  { user, exam, openSince }: SittingFilter,
): Promise<Sitting[]> {
  const exams = courses.flatMap((course) => examsOf(course).map((own) => ({ course, exam: own })));
  if (exams.length === 0) return [];
  const rows = await database
    .selectFrom("sittings")
    .leftJoin("extensions", (join) =>
      join
        .onRef("extensions.user_key", "=", "sittings.user_key")
        .onRef("extensions.exercise", "=", "sittings.exercise"),
    )
    .selectAll("sittings")
    .select(["deadline", "minutes"])
    .$if(user !== undefined, (query) => query.where("sittings.user_key", "=", user!))
    .$if(exam !== undefined, (query) => query.where("sittings.exercise", "in", keysIn(exam!)))
    .$if(openSince !== undefined, (query) =>
      query.where((row) => row.or([row("ended_at", "is", null), row("ended_at", ">=", openSince!)])),
    )
    .orderBy("started_at")
    .execute();
  const places = new Map(exams.flatMap((own, index) => keysIn(own.exam).map((key) => [key, index])));
  return groupsOf(
    rows.filter((row) => places.has(row.exercise)),
    (row) => `${row.user_key} ${places.get(row.exercise)}`,
  ).map((own) => {
    const [row, place] = [own.at(-1)!, exams[places.get(own[0]!.exercise)!]!];
    const extension = examExtension(
      own.map(({ deadline, minutes }) => ({ deadline: deadline ?? 0, minutes: minutes ?? 0, attempts: 0 })),
    );
    return {
      ...row,
      ...place,
      minutes: extension.minutes,
      ends: row.ended_at ?? endOfSitting(place.exam, extension, row.started_at),
    };
  });
}

export const isRunning = ({ ends = Infinity, ended_by: by }: Sitting, time: number): boolean =>
  time < ends || (time === ends && by === null);

export async function changeSitting(
  database: Database,
  { user_key: user, exam }: Pick<Sitting, "user_key" | "exam">,
  changes: Partial<SittingRow>,
): Promise<void> {
  await database
    .updateTable("sittings")
    .set(changes)
    .where("user_key", "=", user)
    .where("exercise", "in", keysIn(exam))
    .execute();
}

export async function noteOtherPlace(
  database: Database,
  { user_key: user, exam }: Sitting,
  address: string,
): Promise<void> {
  await database
    .updateTable("sittings")
    .set((row) => ({ other_tries: row("other_tries", "+", 1), other_address: address }))
    .where("user_key", "=", user)
    .where("exercise", "in", keysIn(exam))
    .execute();
}

interface SittingStart {
  user: User;
  course: SiteCourse;
  exam: SiteExam;
  /** The hash of the session or token that it is for. */
  holder: string;
}

/** Also goes on with a sitting that staff have moved. Resolves to its end. */
export function startSitting(
  database: Database,
  courses: SiteCourse[],
  { user: { key: user }, course, exam, holder }: SittingStart,
): Promise<number | undefined> {
  return database.transaction().execute(async (transaction) => {
    const rows = await lockMarks(transaction, user, keysIn(exam));
    if (rows.some((row) => row.released_at !== null)) throw new HttpError(403, (words) => words.examOver);
    const all = await findSittings(transaction, courses, { user });
    const own = all.find((sitting) => keysIn(sitting.exam).includes(keysIn(exam)[0]!));
    const now = Date.now();
    if (own && !isRunning(own, now)) throw new HttpError(403, (words) => words.sittingEnded);
    if (
      all.some(
        (sitting) => isRunning(sitting, now) && (sitting !== own || (sitting.holder ?? holder) !== holder),
      )
    )
      throw new HttpError(403, (words) => words.sittingElsewhere);
    if (own) return (await changeSitting(transaction, own, { holder }), own.ends);
    const extensions = (await extensionsIn(transaction, course.key, [user])).filter(({ exercise }) =>
      keysIn(exam).includes(exercise),
    );
    const ends = endOfSitting(exam, examExtension(extensions), now);
    if (ends !== undefined && ends <= now) throw new HttpError(403, (words) => words.examOver);
    await transaction
      .insertInto("sittings")
      .values(
        keysIn(exam).map((exercise) => ({
          user_key: user,
          exercise,
          started_at: now,
          ended_at: null,
          ended_by: null,
          holder,
          other_tries: 0,
          other_address: null,
        })),
      )
      .execute();
    return ends;
  });
}

/** Gives `to` the running sittings of `from`, with their extra time. */
export async function copySittings(transaction: Database, from: string, to: string): Promise<void> {
  const running = sql`from sittings where exercise = ${from} and ended_at is null`;
  await sql`insert into extensions (user_key, exercise, deadline, attempts, minutes)
    select user_key, ${to}, deadline, 0, minutes from extensions where exercise = ${from} and user_key in (select user_key ${running})
    on conflict do nothing`.execute(transaction);
  await sql`insert into sittings (user_key, exercise, started_at, holder, other_tries, other_address)
    select user_key, ${to}, started_at, holder, other_tries, other_address ${running} on conflict do nothing`.execute(
    transaction,
  );
  await sql`update exercises set extra_minutes = (select extra_minutes from exercises where key = ${from})
    where key = ${to} and exists (select 1 ${running})`.execute(transaction);
}
