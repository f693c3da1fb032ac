// The ways in that take a password.
import { HttpError } from "../http-error.ts";
import { readSetting, writeSetting } from "../store/settings.ts";
import type { Database, User } from "../store/tables.ts";
import { hashOf, newSecret, revokeAll } from "./credentials.ts";
import { hashPassword, isPassword } from "./passwords.ts";
import { countTry } from "./rate-limit.ts";
import { type NewUser, addUser, changeUser, findUser, loginOf } from "../models/users.ts";

/** A whole school can share one address, and a classmate elsewhere must not lock someone out with ease. */
const MOST_TRIES = { accountAtAddress: 10, account: 50, address: 500, joins: 1000 };

export async function checkPassword(
  database: Database,
  id: string,
  password: string,
  address: string,
): Promise<User> {
  const login = loginOf(id);
  const takeBack = await countTry(database, [
    { of: `account ${login} at ${address}`, most: MOST_TRIES.accountAtAddress },
    { of: `account ${login}`, most: MOST_TRIES.account },
    { of: `address ${address}`, most: MOST_TRIES.address },
  ]);
  const user = await findUser(database, id);
  if (!(await isPassword(password, user?.password))) throw new HttpError(403, (words) => words.wrongPassword);
  await takeBack();
  return user!;
}

/** Also ends their sessions and their personal link, which may be in the history of a shared computer. */
export async function setPassword(database: Database, user: User, password: string): Promise<void> {
  const hash = await hashPassword(password);
  await database.transaction().execute(async (transaction) => {
    await revokeAll(transaction, user);
    await changeUser(transaction, user, { password: hash });
  });
}

export async function openJoinLink(database: Database, address: string): Promise<string> {
  const secret = newSecret();
  await writeSetting(database, "join", hashOf(secret));
  return `${address}/join/${secret}`;
}

export async function checkJoinLink(database: Database, secret: string): Promise<void> {
  if ((await readSetting(database, "join")) !== hashOf(secret))
    throw new HttpError(404, (words) => words.joinClosed);
}

export async function join(
  database: Database,
  given: NewUser,
  password: string,
  address: string,
): Promise<User> {
  await countTry(database, [{ of: `join ${address}`, most: MOST_TRIES.joins }]);
  const user = await addUser(database, given, { joined: 1, password: await hashPassword(password) });
  if (!user) throw new HttpError(409, (words) => words.idTaken);
  return user;
}
