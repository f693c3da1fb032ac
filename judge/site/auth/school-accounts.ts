// Whose place on the class list a school account gets. The first sign-in ties the two together.
import { changeUser, isFitName, loginOf, userWithKey } from "../models/users.ts";
import type { Database, User } from "../store/tables.ts";
import { hashOf, revokeAll } from "./credentials.ts";
import { EMAIL_CLAIM } from "./oidc/claims.ts";
import { type SchoolAccount, SchoolProvider } from "./oidc/provider.ts";
import { SchoolSignInError } from "./oidc/sign-in-error.ts";

export function isTied(user: User, school: SchoolProvider | undefined): boolean {
  return school !== undefined && user.school_provider === school.key;
}

export function untie(database: Database, user: User): Promise<void> {
  return changeUser(database, user, { school_provider: null, school_subject: null });
}

async function listedAs(database: Database, names: string[]): Promise<User[]> {
  const logins = names.filter(isFitName).map(loginOf);
  // Not by SQL's `lower`, which knows fewer capitals than we do.
  const all = await database
    .selectFrom("users")
    .select(["key", "login", "email"])
    .where("listed", "=", 1)
    .execute();
  const fits = all.filter(
    ({ login, email }) => logins.includes(login) || (email !== null && logins.includes(loginOf(email))),
  );
  return Promise.all(fits.map(({ key }) => userWithKey(database, key)));
}

/** Does nothing if a school account has this user already. One statement decides, since two may ask at once. */
function tie(database: Database, user: User, provider: string, subject: string): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("users")
      .set({ school_provider: provider, school_subject: subject, joined: 0 })
      .where("key", "=", user.key)
      .where((row) => row.or([row("school_provider", "is", null), row("school_provider", "!=", provider)]))
      .executeTakeFirst();
    // The link may have gone astray, and the password may be of someone who took this id through the join link.
    if (numUpdatedRows) await revokeAll(transaction, user);
  });
}

/** It never makes a user. */
export async function userOfSchoolAccount(
  database: Database,
  { key: provider, claim }: SchoolProvider,
  { subject, names, label: account }: SchoolAccount,
): Promise<User> {
  const findTied = (): Promise<User | undefined> =>
    database
      .selectFrom("users")
      .selectAll()
      .where("school_provider", "=", provider)
      .where("school_subject", "=", hashOf(subject))
      .executeTakeFirst();
  const known = await findTied();
  if (known) return known;
  if (names.length === 0) {
    const missing = claim === EMAIL_CLAIM ? "verified e-mail address" : `claim named ${claim}`;
    throw new SchoolSignInError("unconfirmed", { account, fault: `the provider sent no ${missing}` });
  }
  const [user, ...others] = await listedAs(database, names);
  if (!user) throw new SchoolSignInError("notListed", { account });
  if (others.length > 0) throw new SchoolSignInError("listedTwice", { account });
  await tie(database, user, provider, hashOf(subject));
  const tied = await findTied();
  if (!tied) throw new SchoolSignInError("taken", { account });
  return tied;
}
