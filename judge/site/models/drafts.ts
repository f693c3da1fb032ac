// Each visit to the editor writes a draft of its own, so two tabs or two computers never overwrite each other.
import { sql } from "kysely";
import * as z from "zod/mini";
import { COPIED_DRAFT, type TypedAnswers } from "../protocol.ts";
import { bufferOf } from "../store/packing.ts";
import type { Database, DraftRow, MarkOwner } from "../store/tables.ts";

const KEPT_DRAFTS = 10;

export type DraftText = Omit<DraftRow, "text" | "user_key" | "exercise"> & { text: string };

/** Newest first. */
export async function draftsOf(
  database: Database,
  { user_key: user, exercise }: MarkOwner,
): Promise<DraftText[]> {
  const rows = await database
    .selectFrom("drafts")
    .select(["id", "edit", "typed_at", "language", "text"])
    .where("user_key", "=", user)
    .where("exercise", "=", exercise)
    .orderBy("typed_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, text: bufferOf(row.text).toString() }));
}

export function saveDraft(
  database: Database,
  owner: MarkOwner,
  { id, text, ...rest }: DraftText,
): Promise<void> {
  const changes = { ...rest, text: Buffer.from(text) };
  return database.transaction().execute(async (transaction) => {
    await transaction
      .insertInto("drafts")
      .values({ ...owner, id, ...changes })
      .onConflict((old) =>
        old
          .columns(["user_key", "exercise", "id"])
          .doUpdateSet(changes)
          .where("drafts.edit", "<", changes.edit),
      )
      .execute();
    // Answers, typed code and copies never push each other out.
    const isCopy = id.startsWith(COPIED_DRAFT);
    const sameKind = sql<boolean>`language ${sql.raw(rest.language === "answers" ? "=" : "!=")} 'answers'
      and id ${sql.raw(isCopy ? "like" : "not like")} ${`${COPIED_DRAFT}%`}`;
    const newest = transaction
      .selectFrom("drafts")
      .select("id")
      .where(sameKind)
      .where((row) => row.and(owner))
      .orderBy("typed_at", "desc")
      .limit(isCopy ? 1 : KEPT_DRAFTS);
    await transaction
      .deleteFrom("drafts")
      .where((row) => row.and(owner))
      .where(sameKind)
      .where("id", "not in", newest)
      .execute();
  });
}

export const TYPED_ANSWERS = z.record(z.string(), z.union([z.string(), z.array(z.string())]));

/** The answers in a draft's text. */
export function typedIn(text: string): TypedAnswers {
  try {
    return TYPED_ANSWERS.parse(JSON.parse(text));
  } catch {
    return {};
  }
}

/** By user. */
export async function lastTypedIn(database: Database, exercises: string[]): Promise<Map<string, number>> {
  const rows = await database
    .selectFrom("drafts")
    .select(({ fn }) => ["user_key", fn.max("typed_at").as("time")])
    .where(
      "user_key",
      "in",
      database.selectFrom("sittings").select("user_key").where("exercise", "in", exercises),
    )
    .where("exercise", "in", exercises)
    .groupBy("user_key")
    .execute();
  return new Map(rows.map((row) => [row.user_key, row.time]));
}
