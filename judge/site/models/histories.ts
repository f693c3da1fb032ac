import { setImmediate as nextTurn } from "node:timers/promises";
import { type SelectQueryBuilder, sql } from "kysely";
import { type Member, labelled, studentsOf } from "./users.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import type { Database, SubmissionRow, Tables } from "../store/tables.ts";
import { type Attempt, type History, type Standing, standingOf } from "./standing.ts";

/** So many students are read in one go. Between those, other requests get their turn. */
const CHUNK = 25;
const ATTEMPT = ["user_key", "exercise", "number", "received_at", "status", "earned", "possible"] as const;

const keyOf = (user: string, exercise: string): string => `${user} ${exercise}`;

async function historiesOf(
  database: Database,
  users: string[],
  only: string | undefined,
): Promise<Map<string, History>> {
  const attempts = database
    .selectFrom("submissions")
    .where("user_key", "in", users)
    .$if(only !== undefined, (query) => query.where("exercise", "=", only!));
  const histories = new Map<string, History>();
  const historyOf = ({ user_key: user, exercise }: { user_key: string; exercise: string }): History => {
    const key = keyOf(user, exercise);
    if (!histories.has(key)) histories.set(key, { attempts: [] });
    return histories.get(key)!;
  };
  for (const row of await attempts
    .select(ATTEMPT)
    .orderBy("user_key")
    .orderBy("exercise")
    .orderBy("number")
    .execute())
    historyOf(row).attempts.push(row);
  for (const row of await database
    .selectFrom("adjustments")
    .selectAll()
    .where("user_key", "in", users)
    .execute())
    historyOf(row).adjustment = row;
  for (const row of await database
    .selectFrom("extensions")
    .selectAll()
    .where("user_key", "in", users)
    .execute())
    historyOf(row).extension = row.deadline;
  return histories;
}

/** For each of these users in turn, their standing on each of these exercises. */
export async function* standingsOf<User extends { key: string }>(
  database: Database,
  users: User[],
  entries: Entry[],
): AsyncGenerator<[User, Standing<Attempt>[]]> {
  for (let start = 0; start < users.length; start += CHUNK) {
    if (start > 0) await nextTurn();
    const chunk = users.slice(start, start + CHUNK);
    const histories = await historiesOf(
      database,
      chunk.map(({ key }) => key),
      entries.length === 1 ? entries[0]!.id : undefined,
    );
    for (const user of chunk)
      yield [
        user,
        entries.map((entry) =>
          standingOf(histories.get(keyOf(user.key, entry.id)) ?? { attempts: [] }, entry),
        ),
      ];
  }
}

export async function standingsOfOne(
  database: Database,
  user: { key: string },
  entries: Entry[],
): Promise<Standing[]> {
  return (await standingsOf(database, [user], entries).next()).value[1];
}

/** With each attempt's whole row. */
export async function fullStanding(
  database: Database,
  user: { key: string },
  entry: Entry,
): Promise<Standing<SubmissionRow>> {
  const [{ extension, adjustment }] = (await standingsOfOne(database, user, [entry])) as [Standing];
  const attempts = await database
    .selectFrom("submissions")
    .selectAll()
    .where("user_key", "=", user.key)
    .where("exercise", "=", entry.id)
    .orderBy("number")
    .execute();
  return standingOf({ attempts, extension, adjustment }, entry);
}

export type Student = Member & { label: string };

export async function classOf(database: Database): Promise<Student[]> {
  return labelled(await studentsOf(database));
}

type Attempts = SelectQueryBuilder<Tables & { attempt: SubmissionRow }, "attempt", object>;

function attemptsAt(database: Database, { id }: Entry): Attempts {
  return database.selectFrom("submissions as attempt").where("attempt.exercise", "=", id);
}

async function countStudents(database: Database, attempts: Attempts): Promise<number> {
  const students = database
    .selectFrom("users")
    .where("staff", "=", 0)
    .where((row) =>
      row.exists(attempts.select("attempt.exercise").whereRef("attempt.user_key", "=", sql.ref("users.key"))),
    );
  return Number(
    (await students.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow()).count,
  );
}

export function triedBy(database: Database, entry: Entry): Promise<number> {
  return countStudents(database, attemptsAt(database, entry));
}

/** How many students solved it before their deadline. */
export function solvedBy(database: Database, entry: Entry): Promise<number> {
  const correct = attemptsAt(database, entry).where("status", "=", "correct");
  const { deadline } = entry.series;
  const inTime =
    deadline &&
    correct.where((row) =>
      row.or([
        row("received_at", "<=", deadline.getTime()),
        row(
          "received_at",
          "<=",
          row
            .selectFrom("extensions")
            .select("deadline")
            .whereRef("extensions.user_key", "=", "attempt.user_key")
            .where("extensions.exercise", "=", entry.id),
        ),
      ]),
    );
  return countStudents(database, inTime ?? correct);
}
