import type { Mark } from "../../gradebook/marks.ts";
import type { Entry, OpenEntry } from "../catalogue/catalogue.ts";
import { HttpError } from "../http-error.ts";
import type { Site } from "../site.ts";
import { newId } from "../store/packing.ts";
import type { Database, AttemptResult, RegradeItem, Tables } from "../store/tables.ts";
import { type Student, classOf, standingsOf } from "./histories.ts";
import { type History, standingOf } from "./standing.ts";

const ROWS_PER_INSERT = 500;

export type Regrade = Tables["regrades"];

/** How many attempts an earlier version of the exercise, or of the judge, graded. */
export async function outdatedCount(database: Database, { id, edition }: Entry): Promise<number> {
  if (!edition) return 0;
  const query = database
    .selectFrom("submissions")
    .where("exercise", "=", id)
    .where("status", "!=", "internal error")
    .where("version", "!=", edition.version);
  return Number((await query.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow()).count);
}

export function regradesOf(database: Database, exercise: string): Promise<Regrade[]> {
  return database
    .selectFrom("regrades")
    .selectAll()
    .where("exercise", "=", exercise)
    .orderBy("started_at", "desc")
    .execute();
}

/** Resolves to the regrade's id. While one is under way, that is the one. */
export function startRegrade(
  { database, queue }: Site,
  { id: exercise, edition }: OpenEntry,
): Promise<string> {
  return database.transaction().execute(async (transaction) => {
    // Writing the exercise's row first makes two teachers who ask at once take turns.
    await transaction.updateTable("exercises").set({ id: exercise }).where("id", "=", exercise).execute();
    const busy = await transaction
      .selectFrom("regrades")
      .innerJoin("regrade_items", "regrade", "regrades.id")
      .select("regrade")
      .where("exercise", "=", exercise)
      .where("state", "=", "queued")
      .limit(1)
      .executeTakeFirst();
    if (busy) return busy.regrade;
    const outdated = await transaction
      .selectFrom("submissions")
      .selectAll()
      .where("exercise", "=", exercise)
      .where("status", "!=", "internal error")
      .where("version", "!=", edition.version)
      .orderBy("received_at", "desc")
      .execute();
    if (outdated.length === 0) throw new HttpError(409, (words) => words.nothingToRegrade);
    const regrade = newId();
    await transaction
      .insertInto("regrades")
      .values({ id: regrade, exercise, started_at: Date.now() })
      .execute();
    const items = outdated.map(({ id, status, earned, possible }): RegradeItem => ({
      id: newId(),
      regrade,
      submission: id,
      state: "queued",
      old_status: status!,
      old_earned: earned,
      old_possible: possible,
      new_status: null,
      new_earned: 0,
      new_possible: 0,
    }));
    for (let start = 0; start < items.length; start += ROWS_PER_INSERT)
      await transaction
        .insertInto("regrade_items")
        .values(items.slice(start, start + ROWS_PER_INSERT))
        .execute();
    await queue.add(
      transaction,
      items.map(({ id }, index) => ({ kind: "regrade", id, user: outdated[index]!.user_key })),
    );
    return regrade;
  });
}

export interface Move {
  student: Student;
  before: Mark;
  after: Mark;
  /** The teacher's own mark stays, whatever the judge now says. */
  isOverruled: boolean;
}

export interface Progress {
  total: number;
  done: number;
  failed: number;
  /** Known once all is done. */
  moves?: Move[];
}

type Item = RegradeItem & { user_key: string; number: number };

const oldOf = (item: Item): AttemptResult => ({
  status: item.old_status,
  earned: item.old_earned,
  possible: item.old_possible,
});
const newOf = (item: Item): AttemptResult =>
  item.new_status
    ? { status: item.new_status, earned: item.new_earned, possible: item.new_possible }
    : oldOf(item);

/** The judge's mark, out of what the exercise was worth to the attempt that counted. */
function markWith(
  { attempts, extension }: History,
  entry: Entry,
  outcomeOf: (number: number) => AttemptResult | undefined,
): Mark {
  const history = {
    extension,
    attempts: attempts.map((attempt) => ({ ...attempt, ...outcomeOf(attempt.number) })),
  };
  const possible = entry.points ?? standingOf(history, entry).counted?.possible ?? entry.possible;
  return standingOf(history, { ...entry, possible }).mark;
}

export async function progressOf(
  database: Database,
  { id, started_at: start }: Regrade,
  entry: Entry,
): Promise<Progress> {
  const counts = await database
    .selectFrom("regrade_items")
    .select(({ fn }) => ["state", fn.countAll().as("count")])
    .where("regrade", "=", id)
    .groupBy("state")
    .execute();
  const [queued, done, failed] = ["queued", "done", "failed"].map((state) =>
    Number(counts.find((row) => row.state === state)?.count ?? 0),
  ) as [number, number, number];
  const progress = { total: queued + done + failed, done: done + failed, failed };
  if (queued > 0) return progress;

  const items = await database
    .selectFrom("regrade_items")
    .innerJoin("submissions", "submissions.id", "submission")
    .selectAll("regrade_items")
    .select(["user_key", "number"])
    .where("regrade", "=", id)
    .execute();
  const byAttempt = new Map(items.map((item) => [`${item.user_key} ${item.number}`, item]));
  const moves: Move[] = [];
  for await (const [student, [standing]] of standingsOf(database, await classOf(database), [entry])) {
    // What was handed in since then is no doing of the regrade.
    const history = {
      ...standing!,
      attempts: standing!.attempts.filter(({ received_at: time }) => time <= start),
    };
    const [before, after] = [oldOf, newOf].map((outcomeOf) =>
      markWith(history, entry, (number) => {
        const item = byAttempt.get(`${student.key} ${number}`);
        return item && outcomeOf(item);
      }),
    ) as [Mark, Mark];
    if (before.earned !== after.earned || before.possible !== after.possible)
      moves.push({ student, before, after, isOverruled: history.adjustment !== undefined });
  }
  return { ...progress, moves };
}
