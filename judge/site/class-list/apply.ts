// What a class list does to the site's accounts.
import { isDeepStrictEqual } from "node:util";
import type { Database, User } from "../store/tables.ts";
import type { ListedPerson } from "./read.ts";
import { issueLink, revokeAll } from "../auth/credentials.ts";
import { addUser, changeUser, findUser, fitName, loginOf } from "../models/users.ts";

export interface Invitation {
  user: User;
  link: string;
}

export interface Enrolment {
  added: User[];
  known: User[];
  /** New staff, and those whose role the list changed. */
  withNewRole: User[];
  /** The list calls its uploader a student, which is passed over. */
  sparedUploader: boolean;
  invited: Invitation[];
}

interface Upload {
  people: ListedPerson[];
  uploader: User;
  /** The site's address. Without it, nobody gets a personal link. */
  linksTo: string | undefined;
}

/** Someone who has an account keeps it, and takes only a role and an e-mail address from the list. */
export function addClass(database: Database, { people, uploader, linksTo }: Upload): Promise<Enrolment> {
  return database.transaction().execute(async (transaction) => {
    const result: Enrolment = { added: [], known: [], withNewRole: [], sparedUploader: false, invited: [] };
    const invite = async (user: User): Promise<void> => {
      if (linksTo) result.invited.push({ user, link: await issueLink(transaction, user, linksTo) });
    };
    const update = async (before: User, { role, email }: ListedPerson): Promise<void> => {
      const isSpared = before.key === uploader.key && role === "student";
      const changes: Pick<User, "staff" | "email" | "listed"> = {
        staff: !role || isSpared ? before.staff : role === "staff" ? 1 : 0,
        email: email ? fitName(email) : before.email,
        listed: 1,
      };
      const user = { ...before, ...changes };
      if (!isDeepStrictEqual(user, before)) await changeUser(transaction, before, changes);
      result.known.push(user);
      result.sparedUploader ||= isSpared;
      if (user.staff !== before.staff) result.withNewRole.push(user);
      // Anyone with the join link could have taken this id, so what they got in with must not open the staff's pages.
      if (user.joined && user.staff && !before.staff) {
        await revokeAll(transaction, user);
        await invite(user);
      }
    };

    // A list is often uploaded again for a few changes, which should not cost queries for every row.
    const everyone = await transaction.selectFrom("users").selectAll().execute();
    const byLogin = new Map(everyone.map((user) => [user.login, user]));
    for (const person of people) {
      const found = byLogin.get(loginOf(person.id));
      const staff = person.role === "staff" ? 1 : 0;
      const user = found ? undefined : await addUser(transaction, person, { staff, listed: 1 });
      if (!user) {
        await update(found ?? (await findUser(transaction, person.id))!, person);
        continue;
      }
      result.added.push(user);
      if (user.staff) result.withNewRole.push(user);
      await invite(user);
    }
    return result;
  });
}

/** For when the list of links was lost. */
export function inviteAbsent(database: Database, address: string): Promise<Invitation[]> {
  return database.transaction().execute(async (transaction) => {
    const absent = await transaction
      .selectFrom("users")
      .selectAll()
      .where("staff", "=", 0)
      .where("seen_at", "is", null)
      .orderBy("name")
      .execute();
    const invited: Invitation[] = [];
    for (const user of absent) invited.push({ user, link: await issueLink(transaction, user, address) });
    return invited;
  });
}
