// What staff write on an attempt.
import { sql } from "kysely";
import { hashOf } from "../auth/credentials.ts";
import { HttpError } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import type { CommentRow, Database } from "../store/tables.ts";

const MAX_COMMENT_LENGTH = 10_000;
const MAX_REUSED = 100;

export type SignedComment = CommentRow & { name: string | null };

export function fitText(text: string): string {
  const tidy = text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd").trim();
  if (!tidy || tidy.length > MAX_COMMENT_LENGTH)
    throw new HttpError(400, (words) => words.unfitComment(MAX_COMMENT_LENGTH));
  return tidy;
}

/** `key` is made up by the browser. Sending it again, after an answer was lost, changes the same comment. */
export async function addComment(
  database: Database,
  comment: Pick<CommentRow, "submission" | "author" | "file" | "line" | "text" | "is_held">,
  key: string,
): Promise<string> {
  const id = key ? hashOf(JSON.stringify([comment.author, comment.submission, key])).slice(0, 20) : newId();
  const changes = { file: comment.file, line: comment.line, text: fitText(comment.text) };
  await database
    .insertInto("comments")
    .values({ ...comment, ...changes, id, written_at: Date.now(), seen: 0 })
    .onConflict((old) => old.column("id").doUpdateSet(changes))
    .execute();
  return id;
}

/** What staff wrote on this exercise before, the commonest first. An assistant with groups gets only their own. */
export async function earlierComments(
  database: Database,
  exercise: string,
  author: string | undefined,
): Promise<string[]> {
  const rows = await database
    .selectFrom("submissions")
    .innerJoin("comments", "comments.submission", "submissions.id")
    .select("text")
    .where("exercise", "=", exercise)
    // The copies of one comment to a whole card would crowd out all others.
    .where("sending", "is", null)
    .$if(author !== undefined, (query) => query.where("author", "=", author!))
    .groupBy("text")
    .orderBy(sql`count(*)`, "desc")
    .orderBy(sql`max(written_at)`, "desc")
    .limit(MAX_REUSED)
    .execute();
  return rows.map(({ text }) => text);
}

function signedComments(
  database: Database,
  column: "submission" | "comments.id",
  values: string[],
): Promise<SignedComment[]> {
  return database
    .selectFrom("comments")
    .leftJoin("users", "users.key", "author")
    .selectAll("comments")
    .select("name")
    .where(column, "in", values)
    .orderBy("written_at")
    .execute();
}

export const commentsOn = (database: Database, submission: string): Promise<SignedComment[]> =>
  signedComments(database, "submission", [submission]);

export const commentsWithIds = (database: Database, ids: string[]): Promise<SignedComment[]> =>
  signedComments(database, "comments.id", ids);

export async function markSeen(database: Database, comments: CommentRow[]): Promise<void> {
  const ids = comments.filter(({ seen }) => !seen).map(({ id }) => id);
  if (ids.length > 0)
    await database.updateTable("comments").set({ seen: 1 }).where("id", "in", ids).execute();
}

export type CommentNote = Pick<CommentRow, "submission" | "seen" | "is_held"> & { exercise: string };

/** One for each comment on any of a user's work. */
export function commentsFor(database: Database, user: string): Promise<CommentNote[]> {
  return database
    .selectFrom("submissions")
    .innerJoin("comments", "comments.submission", "submissions.id")
    .select(["submission", "seen", "is_held", "exercise"])
    .where("user_key", "=", user)
    .execute();
}

export function findComment(database: Database, id: string): Promise<CommentRow | undefined> {
  return database.selectFrom("comments").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function deleteComment(database: Database, id: string): Promise<void> {
  await database.deleteFrom("comments").where("id", "=", id).execute();
}
