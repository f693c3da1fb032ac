// Personal links, API tokens and sessions. Each is a random secret, of which only a hash is kept.
import { createHash, randomBytes } from "node:crypto";
import { type Membership, withGroups } from "../models/memberships.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Credential, Database, User } from "../store/tables.ts";

type Kind = Credential["kind"];

const MINUTE = 60_000;
/** A session ends this long after its last use. */
const SESSION_MILLISECONDS = 12 * 60 * MINUTE;
const RENEW_MILLISECONDS = 10 * MINUTE;
/** One more replaces a user's oldest. */
const MOST: Record<Kind, number> = { link: 1, token: 20, session: 20 };

export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export async function issue(database: Database, { key }: Pick<User, "key">, kind: Kind): Promise<string> {
  const [secret, now] = [newSecret(), Date.now()];
  const own = await database
    .selectFrom("credentials")
    .select("hash")
    .where("user_key", "=", key)
    .where("kind", "=", kind)
    .orderBy("created_at", "desc")
    .execute();
  for (const { hash } of own.slice(MOST[kind] - 1))
    await database.deleteFrom("credentials").where("hash", "=", hash).execute();
  const expiry = kind === "session" ? now + SESSION_MILLISECONDS : null;
  await database
    .insertInto("credentials")
    .values({ hash: hashOf(secret), user_key: key, kind, created_at: now, expires_at: expiry })
    .execute();
  return secret;
}

export async function issueLink(
  database: Database,
  user: Pick<User, "key">,
  address: string,
): Promise<string> {
  return `${address}/link/${await issue(database, user, "link")}`;
}

export interface Invitation {
  user: Pick<User, "id" | "name" | "email">;
  link: string;
}

/** As `issueLink`, for a class. Call it in a transaction. */
export async function issueLinks(
  transaction: Database,
  users: (Invitation["user"] & Pick<User, "key">)[],
  address: string,
): Promise<Invitation[]> {
  if (users.length === 0) return [];
  const secrets = users.map(newSecret);
  await transaction
    .deleteFrom("credentials")
    .where("kind", "=", "link")
    .where(
      "user_key",
      "in",
      users.map(({ key }) => key),
    )
    .execute();
  await transaction
    .insertInto("credentials")
    .values(
      users.map(({ key }, index) => ({
        hash: hashOf(secrets[index]!),
        user_key: key,
        kind: "link",
        created_at: Date.now(),
        expires_at: null,
      })),
    )
    .execute();
  return users.map((user, index) => ({ user, link: `${address}/link/${secrets[index]}` }));
}

/** With their courses, since every request needs both. */
const readHolder = precompiled((database, { hash, kind }: { hash: string; kind: Kind }) =>
  database
    .selectFrom("credentials")
    .innerJoin("users", "users.key", "credentials.user_key")
    .leftJoin("memberships", "memberships.user_key", "users.key")
    .selectAll("users")
    .select(["expires_at", "course", "role", "groups", "active_at"])
    .where("hash", "=", hash)
    .where("kind", "=", kind),
);

/** Using a session also keeps it alive. */
export async function holderOf(
  database: Database,
  kind: Kind,
  secret: string | undefined,
): Promise<{ user: User; memberships: Membership[] } | undefined> {
  if (!secret) return undefined;
  const [hash, now] = [hashOf(secret), Date.now()];

  const rows = await readHolder(database, { hash, kind });
  if (!rows[0]) return undefined;
  const {
    expires_at: expiry,
    course: _course,
    role: _role,
    groups: _groups,
    active_at: _active,
    ...user
  } = rows[0];
  const memberships = rows.flatMap(({ course, role, groups, active_at }) =>
    role ? withGroups({ course: course!, role, groups: groups!, active_at }) : [],
  );
  if (expiry === null) return { user, memberships };
  if (expiry <= now) return undefined;
  if (now + SESSION_MILLISECONDS - expiry > RENEW_MILLISECONDS)
    // A page that only reads must not wait for another program's lock.
    void database
      .updateTable("credentials")
      .set({ expires_at: now + SESSION_MILLISECONDS })
      .where("hash", "=", hash)
      .execute()
      .catch(() => {});
  return { user, memberships };
}

export async function revoke(database: Database, secret: string): Promise<void> {
  await database.deleteFrom("credentials").where("hash", "=", hashOf(secret)).execute();
}

/** Ends every secret that opens an account: its link, tokens, sessions and password. */
export async function revokeAll(database: Database, { key }: Pick<User, "key">): Promise<void> {
  await database.deleteFrom("credentials").where("user_key", "=", key).execute();
  await database.updateTable("users").set({ password: null }).where("key", "=", key).execute();
}
