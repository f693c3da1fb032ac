// The history of a mark.
import { type Expression, sql } from "kysely";
import { HttpError } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Database, MarkEntryRow, MarkOwner, User } from "../store/tables.ts";
import type { Extension } from "./series-rules.ts";

export type MarkReason =
  | { kind: "attempt"; number: number }
  | { kind: "set"; text: string }
  | { kind: "rubric"; number: number; points: [id: string, points: number][] }
  | ({ kind: "extension" } & Extension)
  /** `from` is the exercise or the account whose work was added. */
  | { kind: "link" | "merge"; from: string }
  /** `text` is the reason that staff had given. */
  | { kind: "upgrade"; text?: string }
  | { kind: "unset" | "regrade" | "course" | "plan" };

export type Author = Pick<User, "key" | "id">;

export interface MarkCause {
  reason: MarkReason;
  author?: Author;
  regrade?: string;
}

export interface MarkEntry {
  at: number;
  author: string | null;
  /** An id, or else what made the change. */
  by: string;
  reason: MarkReason;
  /** Undefined while staff still had points to give. */
  points: number | undefined;
  possible: number;
}

type StoredReason = MarkReason & { isBlank?: boolean };
type NewEntry = Pick<MarkEntryRow, "user_key" | "points" | "possible"> & { reason: StoredReason };

const insertEntries = precompiled((database, rows: Omit<MarkEntryRow, "number">[]) => {
  const numberFor = ({ user_key: user, exercise }: MarkOwner): Expression<number> =>
    sql`(select coalesce(max(number), 0) + 1 from mark_entries where user_key = ${user} and exercise = ${exercise})`;
  return database.insertInto("mark_entries").values(rows.map((row) => ({ ...row, number: numberFor(row) })));
});

export async function addEntries(
  transaction: Database,
  exercise: string,
  entries: NewEntry[],
  { author, regrade }: MarkCause,
): Promise<void> {
  if (entries.length === 0) return;
  const shared = {
    exercise,
    made_at: Date.now(),
    author: author?.key ?? null,
    author_id: author?.id ?? null,
    regrade: regrade ?? null,
  };
  await insertEntries(
    transaction,
    entries.map((entry) => ({ ...entry, ...shared, id: newId(), reason: JSON.stringify(entry.reason) })),
  );
}

/** Oldest first. */
export async function entriesOf(
  database: Database,
  { user_key: user, exercise }: MarkOwner,
): Promise<MarkEntry[]> {
  const rows = await database
    .selectFrom("mark_entries")
    .leftJoin("users", "users.key", "author")
    .selectAll("mark_entries")
    .select("users.id as current_id")
    .where("user_key", "=", user)
    .where("exercise", "=", exercise)
    .orderBy("number")
    .execute();
  return rows.map(({ made_at: at, author, points, possible, ...row }) => {
    const reason: StoredReason = JSON.parse(row.reason);
    const by = row.current_id ?? row.author_id ?? (reason.kind === "course" ? "course.yaml" : "judge");
    return { at, author, by, reason, points: reason.isBlank ? undefined : points, possible };
  });
}

/** `seen` is how many entries the author had read. */
export async function refuseUnseenChange(
  transaction: Database,
  owner: MarkOwner,
  author: Author,
  seen: number,
): Promise<void> {
  const entries = await entriesOf(transaction, owner);
  const unseen = entries.findLast(
    ({ author: other, reason, points }, index) =>
      index >= seen &&
      other !== null &&
      other !== author.key &&
      (reason.kind !== "extension" || points !== (index > 0 ? entries[index - 1]!.points : 0)),
  );
  if (unseen)
    throw new HttpError(409, (words) =>
      words.markChanged(unseen.by, `${unseen.points ?? "?"} / ${unseen.possible}`),
    );
}
