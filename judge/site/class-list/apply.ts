import { type Invitation, issueLinks } from "../auth/credentials.ts";
import { HttpError } from "../http-error.ts";
import { distrustOnPromotion, inCourse } from "../models/enrolment.ts";
import { addIdentifiers } from "../models/identifiers.ts";
import { setMembership } from "../models/memberships.ts";
import { changeUser, newUser, userWithKey } from "../models/users.ts";
import { chunksOf } from "../store/chunks.ts";
import type { Database, User } from "../store/tables.ts";
import { type PlannedRow, isPromoted } from "./plan.ts";

/** So many rows are stored in one transaction. A list that stopped half-way can be applied again. */
const CHUNK = 100;

/** Resolves to those who need a personal link. */
async function addNewcomers(transaction: Database, course: string, rows: PlannedRow[]): Promise<User[]> {
  if (rows.length === 0) return [];
  const users = rows.map(({ known, account }) => ({
    ...newUser({ ...known!, email: account.email ?? undefined }),
    key: known!.key,
    listed: 1 as const,
  }));
  const { numInsertedOrUpdatedRows: count } = await transaction
    .insertInto("users")
    .values(users)
    .onConflict((old) => old.column("login").doNothing())
    .executeTakeFirst();
  if (Number(count) < users.length) throw new HttpError(409, (words) => words.listOvertaken);
  await transaction
    .insertInto("memberships")
    .values(
      rows.map(({ known, membership: { role = "student", groups = [] } }) => ({
        course,
        user_key: known!.key,
        role,
        groups: JSON.stringify(groups),
        active_at: null,
      })),
    )
    .execute();
  return users;
}

/** Resolves to them if they need a personal link. */
async function update(transaction: Database, course: string, row: PlannedRow): Promise<User[]> {
  const { effect, account, membership, mayManage } = row;
  const known = row.known!;
  if (mayManage && (!known.listed || Object.keys(account).length > 0))
    await changeUser(transaction, known, { ...account, listed: 1 });
  if (effect === "same") return [];
  const user = await userWithKey(transaction, known.key);
  const needsLink = isPromoted(row) && (await distrustOnPromotion(transaction, user, mayManage));
  await setMembership(transaction, course, known.key, {
    role: known.membership?.role ?? "student",
    ...membership,
  });
  return needsLink ? [user] : [];
}

/** With the site's `address`, each new account gets a personal link. */
export async function applyClassList(
  database: Database,
  course: string,
  planned: PlannedRow[],
  address: string | undefined,
): Promise<Invitation[]> {
  const invited: Invitation[] = [];
  for await (const rows of chunksOf(
    planned.filter(({ effect }) => effect !== "skipped"),
    CHUNK,
  ))
    await inCourse(database, course, async (transaction) => {
      const users = await addNewcomers(
        transaction,
        course,
        rows.filter(({ known }) => known!.line !== undefined),
      );
      for (const row of rows)
        if (row.known!.line === undefined) users.push(...(await update(transaction, course, row)));
      await addIdentifiers(
        transaction,
        rows.flatMap(({ known, person, mayManage }) =>
          mayManage ? person.identifiers.map((own) => ({ ...own, user_key: known!.key })) : [],
        ),
      );
      if (address) invited.push(...(await issueLinks(transaction, users, address)));
    });
  return invited;
}
