// What staff write on an attempt.
import { HttpError } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import type { CommentRow, Database } from "../store/tables.ts";

const MAX_COMMENT_LENGTH = 10_000;

export type SignedComment = CommentRow & { name: string | null };

export function fitText(text: string): string {
  const tidy = text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd").trim();
  if (!tidy || tidy.length > MAX_COMMENT_LENGTH)
    throw new HttpError(400, (words) => words.unfitComment(MAX_COMMENT_LENGTH));
  return tidy;
}

export async function addComment(
  database: Database,
  comment: Pick<CommentRow, "submission" | "author" | "file" | "line" | "text">,
): Promise<string> {
  const id = newId();
  await database
    .insertInto("comments")
    .values({ ...comment, text: fitText(comment.text), id, written_at: Date.now(), seen: 0 })
    .execute();
  return id;
}

export function commentsOn(database: Database, submission: string): Promise<SignedComment[]> {
  return database
    .selectFrom("comments")
    .leftJoin("users", "users.key", "author")
    .selectAll("comments")
    .select("name")
    .where("submission", "=", submission)
    .orderBy("written_at")
    .execute();
}

export async function markSeen(database: Database, comments: CommentRow[]): Promise<void> {
  const ids = comments.filter(({ seen }) => !seen).map(({ id }) => id);
  if (ids.length > 0)
    await database.updateTable("comments").set({ seen: 1 }).where("id", "in", ids).execute();
}

export type CommentNote = Pick<CommentRow, "submission" | "seen"> & { exercise: string };

/** One for each comment on any of a user's work. */
export function commentsFor(database: Database, user: string): Promise<CommentNote[]> {
  return database
    .selectFrom("submissions")
    .innerJoin("comments", "comments.submission", "submissions.id")
    .select(["submission", "seen", "exercise"])
    .where("user_key", "=", user)
    .execute();
}

export function findComment(database: Database, id: string): Promise<CommentRow | undefined> {
  return database.selectFrom("comments").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function deleteComment(database: Database, id: string): Promise<void> {
  await database.deleteFrom("comments").where("id", "=", id).execute();
}
