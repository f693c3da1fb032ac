// What a regrade would do to the marks, or did.
import { sql } from "kysely";
import type { Mark } from "../../gradebook/marks.ts";
import { chunksOf } from "../store/chunks.ts";
import type { Database, RegradeItem, RegradeRow, SubmissionRow } from "../store/tables.ts";
import type { SiteExercise } from "./exercises.ts";
import { basesOf } from "./mark-basis.ts";
import type { Member } from "./memberships.ts";
import { standingOf } from "./standing.ts";

const CHUNK = 200;

const MOST_ATTEMPTS_SHOWN = 200;

export interface MarkMove {
  student: Member;
  before: Omit<Mark, "status">;
  after: Omit<Mark, "status">;
}

/** What applying it would do to the scoresheet. */
export async function previewOf(
  database: Database,
  { id }: RegradeRow,
  exercise: SiteExercise,
  students: Member[],
): Promise<MarkMove[]> {
  const gradings = await database
    .selectFrom("gradings")
    .select(["submission", "status", "earned", "possible"])
    .where("regrade", "=", id)
    .execute();
  const results = new Map(gradings.map((row) => [row.submission, row]));
  const moves: MarkMove[] = [];
  for await (const chunk of chunksOf(students, CHUNK)) {
    const bases = await basesOf(
      database,
      exercise.key,
      chunk.map(({ key }) => key),
    );
    for (const student of chunk) {
      const basis = bases.get(student.key)!;
      const attempts = basis.attempts.map((attempt) => {
        const { status, earned, possible } = results.get(attempt.id) ?? attempt;
        return { ...attempt, status, earned, possible };
      });
      const before = standingOf(basis, exercise).mark;
      const after = standingOf({ ...basis, attempts }, exercise.next).mark;
      const hasWork = attempts.length > 0 || basis.adjustment !== undefined;
      if (hasWork && (before.earned !== after.earned || before.possible !== after.possible))
        moves.push({ student, before, after });
    }
  }
  return moves;
}

/** What it did, by the marks' histories. */
export async function movesBy(
  database: Database,
  { id, exercise }: RegradeRow,
  students: Member[],
): Promise<MarkMove[]> {
  const rows = await database
    .selectFrom("mark_entries as entry")
    .leftJoin("mark_entries as earlier", (join) =>
      join
        .onRef("earlier.user_key", "=", "entry.user_key")
        .onRef("earlier.exercise", "=", "entry.exercise")
        .on("earlier.number", "=", sql`entry.number - 1`),
    )
    .select([
      "entry.user_key",
      "entry.points",
      "entry.possible",
      "earlier.points as old_points",
      "earlier.possible as old_possible",
    ])
    .where("entry.exercise", "=", exercise)
    .where("entry.regrade", "=", id)
    .execute();
  const entries = new Map(rows.map((row) => [row.user_key, row]));
  return students.flatMap((student) => {
    const row = entries.get(student.key);
    return row
      ? {
          student,
          before: { earned: row.old_points ?? 0, possible: row.old_possible ?? row.possible },
          after: { earned: row.points, possible: row.possible },
        }
      : [];
  });
}

export interface ChangedAttempts {
  count: number;
  first: (RegradeItem & Pick<SubmissionRow, "user_key" | "number">)[];
}

/** The attempts of these students that it gave another verdict or score. */
export async function changedAttempts(
  database: Database,
  regrade: string,
  students: Member[],
): Promise<ChangedAttempts> {
  const items = database
    .selectFrom("regrade_items as item")
    .innerJoin("submissions", "submissions.id", "submission");
  const all = await items
    .select(["item.id", "user_key"])
    .where("regrade", "=", regrade)
    .where("item.state", "=", "done")
    .where(sql<boolean>`(old_status != new_status or old_earned * new_possible != new_earned * old_possible)`)
    .orderBy("number")
    .execute();
  const keys = new Set(students.map(({ key }) => key));
  const ids = all.filter((item) => keys.has(item.user_key)).map(({ id }) => id);
  const first = await items
    .selectAll("item")
    .select(["user_key", "number"])
    .where("item.id", "in", ["", ...ids.slice(0, MOST_ATTEMPTS_SHOWN)])
    .orderBy("number")
    .execute();
  return { count: ids.length, first };
}
