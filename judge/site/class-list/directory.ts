// Everyone on the site, by all that a class list may call them.
import { setImmediate as nextTurn } from "node:timers/promises";
import { addTo, groupBy } from "../../collections.ts";
import { namesAgree, readName, unaccented } from "../../gradebook/sheets/names.ts";
import { loosely } from "../../gradebook/sheets/words.ts";
import { editDistance } from "../../value/names.ts";
import { type PersonIdentifier, allIdentifiers, identifierKey } from "../models/identifiers.ts";
import type { Membership } from "../models/memberships.ts";
import { loginOf } from "../models/users.ts";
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

/** In any order, with and without what stands between the first word and the last. */
function nameKeys(name: string): string[] {
  const words = loosely(name).split(" ");
  return [...new Set([words, [words[0], words.at(-1)]].map((own) => own.toSorted().join(" ")))];
}

export class Directory {
  readonly members: KnownPerson[] = [];
  private readonly byIdentifier = new Map<string, KnownPerson[]>();
  private readonly byName = new Map<string, KnownPerson[]>();
  private readonly logins = new Set<string>();

  add(person: KnownPerson, identifiers: PersonIdentifier[] = person.identifiers): void {
    this.logins.add(loginOf(person.id));
    for (const key of identifiers.map(identifierKey))
      if (!this.byIdentifier.get(key)?.includes(person)) addTo(this.byIdentifier, key, person);
  }

  addMember(person: KnownPerson): void {
    this.members.push(person);
    for (const key of nameKeys(person.name)) addTo(this.byName, key, person);
  }

  with(identifiers: PersonIdentifier[]): KnownPerson[] {
    return [...new Set(identifiers.flatMap((own) => this.byIdentifier.get(identifierKey(own)) ?? []))];
  }

  /** Only those of the course. */
  named(name: string): KnownPerson[] {
    const found = new Set(nameKeys(name).flatMap((key) => this.byName.get(key) ?? []));
    const [whole] = nameKeys(name);
    const same = [...found].filter((own) => nameKeys(own.name)[0] === whole);
    return same.length > 0 ? same : [...found].filter((own) => areAlike(own.name, name));
  }

  /** One person's Canvas `ID` may be another's student number. */
  freeId(wanted: string): string {
    let id = wanted;
    for (let count = 2; this.logins.has(loginOf(id)); count++) id = `${wanted}-${count}`;
    return id;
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
      const person = { ...user, identifiers: allIdentifiers(user, stored.get(user.key) ?? []), membership };
      directory.add(person);
      if (membership) directory.addMember(person);
    }
  return directory;
}
