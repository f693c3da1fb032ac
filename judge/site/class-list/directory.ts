// Everyone on the site, by all that a class list may call them.
import { setImmediate as nextTurn } from "node:timers/promises";
import { addTo, groupBy } from "../../collections.ts";
import { namesAgree, readName, unaccented } from "../../gradebook/sheets/names.ts";
import { loosely } from "../../gradebook/sheets/words.ts";
import { editDistance } from "../../value/names.ts";
import { type PersonIdentifier, identifierKey, identifiersOn } from "../models/identifiers.ts";
import type { Membership } from "../models/memberships.ts";
import { chunksOf } from "../store/chunks.ts";
import type { Database, User } from "../store/tables.ts";

export interface KnownPerson extends Pick<User, "key" | "id" | "name" | "email" | "joined" | "listed"> {
  identifiers: PersonIdentifier[];
  /** In the course that the list is for. */
  membership?: Pick<Membership, "role" | "groups">;
  /** The line of the list that adds them. They have no account yet. */
  line?: number;
}

/** Whether two names are not quite different. One may lack accents or a middle name, or have a slip in it. */
export function areAlike(first: string, second: string): boolean {
  if (first === second) return true;
  const [a, b] = [readName(first), readName(second)];
  if (!a || !b || namesAgree(a, b)) return true;
  const [one, other] = [a, b].map((name) => unaccented(name).words.toSorted()) as [string[], string[]];
  return (
    one.length === other.length &&
    one.every((word, index) => editDistance(word, other[index]!) <= Math.floor(word.length / 6))
  );
}

const nameKey = (name: string): string => loosely(name).split(" ").sort().join(" ");

export class Directory {
  readonly members: KnownPerson[] = [];
  private readonly byIdentifier = new Map<string, KnownPerson[]>();
  private readonly byName = new Map<string, KnownPerson[]>();

  add(person: KnownPerson, identifiers: PersonIdentifier[] = person.identifiers): void {
    for (const key of identifiers.map(identifierKey))
      if (!this.byIdentifier.get(key)?.includes(person)) addTo(this.byIdentifier, key, person);
  }

  addMember(person: KnownPerson): void {
    this.members.push(person);
    addTo(this.byName, nameKey(person.name), person);
  }

  with(identifiers: PersonIdentifier[]): KnownPerson[] {
    return [...new Set(identifiers.flatMap((own) => this.byIdentifier.get(identifierKey(own)) ?? []))];
  }

  /** Only those of the course. */
  named(name: string): KnownPerson[] {
    return this.byName.get(nameKey(name)) ?? [];
  }
}

export async function loadDirectory(database: Database, course: string): Promise<Directory> {
  const users = await database
    .selectFrom("users")
    .leftJoin("memberships", (join) => join.onRef("user_key", "=", "key").on("course", "=", course))
    .select(["key", "id", "name", "email", "joined", "listed", "role", "groups"])
    .execute();
  await nextTurn();
  const stored = groupBy(
    await database.selectFrom("identifiers").selectAll().execute(),
    (row) => row.user_key,
  );
  const directory = new Directory();
  for await (const chunk of chunksOf(users, 1000))
    for (const { role, groups, ...user } of chunk) {
      const membership = role ? { role, groups: JSON.parse(groups!) } : undefined;
      const own = stored.get(user.key) ?? [];
      // A list has said what kind their id is, which is otherwise a guess.
      const guessed = identifiersOn(user).filter(
        (one) => !own.some((other) => identifierKey(other) === identifierKey(one)),
      );
      const person = { ...user, identifiers: [...own, ...guessed], membership };
      directory.add(person);
      if (membership) directory.addMember(person);
    }
  return directory;
}
