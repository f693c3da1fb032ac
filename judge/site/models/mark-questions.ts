// The one question that a student may ask about a released mark.
import { HttpError } from "../http-error.ts";
import type { Database, MarkOwner, MarkQuestionRow } from "../store/tables.ts";
import { fitText } from "./comments.ts";
import type { Author } from "./mark-entries.ts";

export function findMarkQuestion(database: Database, owner: MarkOwner): Promise<MarkQuestionRow | undefined> {
  return database
    .selectFrom("mark_questions")
    .selectAll()
    .where((own) => own.and(owner))
    .executeTakeFirst();
}

export async function askAboutMark(
  database: Database,
  owner: MarkOwner,
  given: Pick<MarkQuestionRow, "submission" | "file" | "line" | "text">,
): Promise<void> {
  const text = fitText(given.text);
  await database
    .insertInto("mark_questions")
    .values({ ...owner, ...given, text, asked_at: Date.now(), answer: null, answered_by: null })
    .onConflict((old) => old.doNothing())
    .execute();
  // The same question again is one whose answer was lost on the way.
  if ((await findMarkQuestion(database, owner))!.text !== text)
    throw new HttpError(409, (words) => words.askedAlready);
}

/** Only its own author replaces an answer. */
export async function answerMarkQuestion(
  database: Database,
  owner: MarkOwner,
  author: Author,
  answer: string,
): Promise<void> {
  const { numUpdatedRows } = await database
    .updateTable("mark_questions")
    .set({ answer: fitText(answer), answered_by: author.key })
    .where((own) => own.and(owner))
    .where((own) => own.or([own("answer", "is", null), own("answered_by", "=", author.key)]))
    .executeTakeFirst();
  if (!numUpdatedRows) throw new HttpError(409, (words) => words.answeredAlready);
}

/** Oldest first. */
export function markQuestionsIn(
  database: Database,
  course: string,
  which: "open" | "all",
): Promise<MarkQuestionRow[]> {
  return database
    .selectFrom("mark_questions as question")
    .innerJoin("exercises", "exercises.key", "question.exercise")
    .selectAll("question")
    .innerJoin("memberships", (join) =>
      join
        .onRef("memberships.user_key", "=", "question.user_key")
        .onRef("memberships.course", "=", "exercises.course"),
    )
    .where("exercises.course", "=", course)
    .where("role", "=", "student")
    .$if(which === "open", (query) => query.where("answer", "is", null))
    .orderBy("asked_at")
    .execute();
}
