// What a teacher adds to the judge's verdict.
import { HttpError } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import type { CommentRow, Database } from "../store/tables.ts";
import type { Owner } from "./drafts.ts";

const MAX_COMMENT_LENGTH = 10_000;

export type SignedComment = CommentRow & { name: string | null };

function fitText(text: string): string {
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

/** Without `adjustment`, the judge's mark counts again. */
export async function adjust(
  database: Database,
  owner: Owner,
  adjustment?: { points: number; reason: string },
): Promise<void> {
  if (!adjustment)
    return void (await database
      .deleteFrom("adjustments")
      .where((row) => row.and(owner))
      .execute());
  const changes = { points: adjustment.points, reason: fitText(adjustment.reason) };
  await database
    .insertInto("adjustments")
    .values({ ...owner, ...changes })
    .onConflict((old) => old.columns(["user_key", "exercise"]).doUpdateSet(changes))
    .execute();
}

export function extend(
  database: Database,
  user: string,
  exercises: string[],
  deadline: number | undefined,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    await transaction
      .deleteFrom("extensions")
      .where("user_key", "=", user)
      .where("exercise", "in", exercises)
      .execute();
    if (deadline !== undefined)
      await transaction
        .insertInto("extensions")
        .values(exercises.map((exercise) => ({ user_key: user, exercise, deadline })))
        .execute();
  });
}
