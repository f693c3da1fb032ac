// What class lists call someone.
import { readKey, withoutZeros } from "../../gradebook/sheets/keys.ts";
import type { Database, IdentifierRow, User } from "../store/tables.ts";

export type PersonIdentifier = Omit<IdentifierRow, "user_key">;

/** The form in which they are compared. A Canvas `ID` meets only its own kind, and all others meet each other. */
export function identifierKey({ kind, value }: PersonIdentifier): string {
  return `${kind === "canvas" ? "canvas" : "any"} ${withoutZeros(readKey(value))}`;
}

/** The id and the address on an account are identifiers too. */
export function identifiersOn({ id, email }: Pick<User, "id" | "email">): PersonIdentifier[] {
  const kind = id.includes("@") ? "email" : /^\S{0,2}\d{3,}$|^\d+$/.test(id) ? "number" : "userName";
  return [{ kind, value: id }, ...(email ? [{ kind: "email" as const, value: email }] : [])];
}

/** With those that are `stored`. These say what kind their id is, which is otherwise a guess. */
export function allIdentifiers(
  user: Pick<User, "id" | "email">,
  stored: PersonIdentifier[],
): PersonIdentifier[] {
  const guessed = identifiersOn(user).filter(
    (one) => !stored.some((other) => identifierKey({ ...other, kind: one.kind }) === identifierKey(one)),
  );
  return [...stored, ...guessed];
}

export function identifiersOf(database: Database, user: string): Promise<PersonIdentifier[]> {
  return database
    .selectFrom("identifiers")
    .select(["kind", "value"])
    .where("user_key", "=", user)
    .orderBy("kind")
    .orderBy("value")
    .execute();
}

export async function addIdentifiers(database: Database, rows: IdentifierRow[]): Promise<void> {
  if (rows.length > 0)
    await database
      .insertInto("identifiers")
      .values(rows)
      .onConflict((old) => old.doNothing())
      .execute();
}

export async function removeIdentifiers(
  database: Database,
  user: string,
  isWrong: (identifier: PersonIdentifier) => boolean,
): Promise<void> {
  for (const own of (await identifiersOf(database, user)).filter(isWrong))
    await database
      .deleteFrom("identifiers")
      .where((row) => row.and({ user_key: user, ...own }))
      .execute();
}
