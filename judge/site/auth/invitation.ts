import type { Database } from "../store/tables.ts";
import { issue, issueLink } from "./credentials.ts";
import { type NewUser, enrol } from "../models/users.ts";

/** Creates or finds a user, and gives them a new personal link and one more token. */
export function invite(
  database: Database,
  given: NewUser,
  isStaff: boolean,
  address: string,
): Promise<{ id: string; link: string; token: string }> {
  return database.transaction().execute(async (transaction) => {
    const user = await enrol(transaction, given, isStaff);
    return {
      id: user.id,
      link: await issueLink(transaction, user, address),
      token: await issue(transaction, user, "token"),
    };
  });
}
