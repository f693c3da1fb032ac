import { randomBytes } from "node:crypto";
import { HttpError, notFound } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import type { Database, User } from "../store/tables.ts";

const MAX_NAME_LENGTH = 200;
/** These would let a name pass for another, or break the line that it stands in. */
const UNSEEN = /[\p{Cc}\p{Cs}\u200b\u2028-\u202e\u2066-\u2069\ufeff]/u;

export interface NewUser {
  id: string;
  name?: string;
  email?: string;
}

const tidy = (text: string): string => text.normalize().trim().replace(/\s+/g, " ");

export function loginOf(id: string): string {
  return tidy(id).toLowerCase();
}

export function isFitName(text: string): boolean {
  return tidy(text) !== "" && text.length <= MAX_NAME_LENGTH && !UNSEEN.test(tidy(text));
}

export function fitName(text: string): string {
  if (!isFitName(text)) throw new HttpError(400, (words) => words.unfitName(MAX_NAME_LENGTH));
  return tidy(text);
}

export async function findUser(database: Database, id: string): Promise<User | undefined> {
  if (!isFitName(id)) return undefined;
  return database.selectFrom("users").selectAll().where("login", "=", loginOf(id)).executeTakeFirst();
}

export async function userWithKey(database: Database, key: string): Promise<User> {
  return (
    (await database.selectFrom("users").selectAll().where("key", "=", key).executeTakeFirst()) ?? notFound()
  );
}

export function newUser({ id, name, email }: NewUser): User {
  return {
    key: newId(),
    id: fitName(id),
    login: loginOf(id),
    name: fitName(name || id),
    email: email ? fitName(email) : null,
    teaches_all: 0,
    joined: 0,
    listed: 0,
    school_provider: null,
    school_subject: null,
    password: null,
    draft_key: randomBytes(32).toString("hex"),
    seen_at: null,
  };
}

/** Undefined if the id is taken. */
export async function addUser(
  database: Database,
  given: NewUser,
  more: Partial<Pick<User, "joined" | "listed" | "password">>,
): Promise<User | undefined> {
  const user = { ...newUser(given), ...more };
  const result = await database
    .insertInto("users")
    .values(user)
    .onConflict((old) => old.column("login").doNothing())
    .executeTakeFirst();
  return result.numInsertedOrUpdatedRows ? user : undefined;
}

export async function changeUser(
  database: Database,
  { key }: Pick<User, "key">,
  changes: Partial<User>,
): Promise<void> {
  await database.updateTable("users").set(changes).where("key", "=", key).execute();
}
