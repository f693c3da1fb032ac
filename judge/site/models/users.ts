import { randomBytes } from "node:crypto";
import { HttpError, notFound } from "../http-error.ts";
import { newId } from "../store/packing.ts";
import type { Database, User } from "../store/tables.ts";
import { revokeAll } from "../auth/credentials.ts";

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

/** Undefined if the id is taken. */
export async function addUser(
  database: Database,
  { id, name, email }: NewUser,
  more: Partial<Pick<User, "staff" | "joined" | "listed" | "password">> = {},
): Promise<User | undefined> {
  const user: User = {
    key: newId(),
    id: fitName(id),
    login: loginOf(id),
    name: fitName(name || id),
    email: email ? fitName(email) : null,
    staff: 0,
    joined: 0,
    listed: 0,
    school_provider: null,
    school_subject: null,
    password: null,
    draft_key: randomBytes(32).toString("hex"),
    seen_at: null,
    ...more,
  };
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

/** Creates or finds a user. It can make someone staff, and never takes that away. */
export async function enrol(database: Database, given: NewUser, isStaff: boolean): Promise<User> {
  const added = await addUser(database, given, { staff: isStaff ? 1 : 0, listed: 1 });
  if (added) return added;
  const user = (await findUser(database, given.id))!;
  // Anyone with the join link could have taken this id, so what they got in with must not open the staff's pages.
  if (isStaff && !user.staff) await revokeAll(database, user);
  const changes = { name: given.name ? fitName(given.name) : user.name, staff: isStaff ? 1 : user.staff };
  await changeUser(database, user, changes);
  return { ...user, ...changes };
}

export type Member = Pick<User, "key" | "id" | "name" | "email">;

export function studentsOf(database: Database): Promise<Member[]> {
  return database.selectFrom("users").select(["key", "id", "name", "email"]).where("staff", "=", 0).execute();
}

/** Names for a list, in which namesakes have their id added. */
export function labelled<T extends Member>(members: T[]): (T & { label: string })[] {
  const counts = new Map<string, number>();
  for (const { name } of members) counts.set(loginOf(name), (counts.get(loginOf(name)) ?? 0) + 1);
  return members.map((own) => ({
    ...own,
    label: counts.get(loginOf(own.name))! > 1 ? `${own.name} (${own.id})` : own.name,
  }));
}
