// One comment for everyone on a card of common mistakes. Each student gets an ordinary comment of their own.
import type { SelectQueryBuilder } from "kysely";
import { firstOfEach } from "../../collections.ts";
import { hashOf } from "../auth/credentials.ts";
import { chunksOf } from "../store/chunks.ts";
import type { CommentRow, Database, Tables } from "../store/tables.ts";
import { fitText } from "./comments.ts";

const CHUNK = 100;

/** An attempt on a card, with the line of its cause. */
export type CardRecipient = Pick<CommentRow, "submission" | "file" | "line"> & { mistake: string };

/** One comment of a sending, and who got it. */
export interface Delivery {
  id: string;
  sending: string;
  mistake: string;
  user_key: string;
}

const idOf = (...parts: unknown[]): string => hashOf(JSON.stringify(parts)).slice(0, 20);

/** Those that are attempts at this exercise, by these students. */
export async function recipientsAmong(
  database: Database,
  recipients: CardRecipient[],
  exercise: string,
  students: ReadonlySet<string>,
): Promise<CardRecipient[]> {
  const allowed = new Set<string>();
  for await (const chunk of chunksOf(recipients, 5 * CHUNK)) {
    const rows = await database
      .selectFrom("submissions")
      .select(["id", "user_key", "exercise"])
      .where(
        "id",
        "in",
        chunk.map(({ submission }) => submission),
      )
      .execute();
    for (const row of rows) if (row.exercise === exercise && students.has(row.user_key)) allowed.add(row.id);
  }
  return firstOfEach(recipients, ({ submission }) => submission).filter(({ submission }) =>
    allowed.has(submission),
  );
}

/** No line gets the same words from one author twice. So sending them again reaches only those who lack them. */
export async function sendComment(
  database: Database,
  comment: Pick<CommentRow, "author" | "text" | "is_held">,
  recipients: CardRecipient[],
): Promise<void> {
  const text = fitText(comment.text);
  const words = idOf(comment.author, text);
  const common = {
    ...comment,
    text,
    sending: idOf(words, recipients),
    written_at: Date.now(),
    seen: 0 as const,
  };
  for await (const chunk of chunksOf(recipients, CHUNK))
    await database
      .insertInto("comments")
      .values(
        chunk.map((own) => ({ ...common, ...own, id: idOf(words, own.submission, own.file, own.line) })),
      )
      .onConflict((old) => old.column("id").doNothing())
      .execute();
}

const copiesOn = (
  database: Database,
  exercise: string,
): SelectQueryBuilder<Tables, "submissions" | "comments", Delivery> =>
  database
    .selectFrom("submissions")
    .innerJoin("comments", "comments.submission", "submissions.id")
    .select(["comments.id", "sending", "mistake", "user_key"])
    .where("exercise", "=", exercise)
    .where("sending", "is not", null)
    .$narrowType<Delivery>();

/** What these users were sent from a card, on any of their attempts at this exercise. */
export async function* deliveriesTo(
  database: Database,
  exercise: string,
  users: string[],
): AsyncGenerator<Delivery[]> {
  if (!(await copiesOn(database, exercise).limit(1).executeTakeFirst())) return;
  for await (const chunk of chunksOf(users, CHUNK))
    yield await copiesOn(database, exercise).where("user_key", "in", chunk).execute();
}
