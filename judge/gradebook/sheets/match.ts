import type { Person } from "../person.ts";
import type { StudentRow, RowKey } from "./entries.ts";
import { type Identity, identityOf, type PersonKey } from "./identity.ts";
import { indexBy, sameKey, withoutZeros } from "./keys.ts";
import type { Column, SheetLayout } from "./layout.ts";
import { hasAccents, lettersOf, type Name, namesAgree, sameName, unaccented } from "./names.ts";
import { wordsOf } from "./words.ts";

export type Doubt =
  | "no row"
  | "anonymous"
  | "group"
  | "nameless row"
  | "several rows"
  | "several people"
  | "another name"
  | "another id"
  | "accents";

/** Without a doubt, `entries` is the person's one row. With one, it has the rows that raise it. */
export interface RowMatch {
  entries: StudentRow[];
  doubt?: Doubt;
  /** The id was trusted, though the names differ. */
  isRenamed?: boolean;
}

interface Hit {
  entry: StudentRow;
  key: PersonKey;
  rowKey: RowKey;
}

/** Finds those with a name, and those who would have it but for accents. */
function nameIndex<T extends { name?: Name }>(items: T[]): (name?: Name) => { same: T[]; near: T[] } {
  const withLetters = indexBy(items, ({ name }) => (name ? [lettersOf(name)] : []));
  const answers = new Map<string, { same: T[]; near: T[] }>();
  return (name) => {
    if (!name) return { same: [], near: [] };
    const question = JSON.stringify(name);
    if (!answers.has(question)) {
      const plain = unaccented(name);
      const alike = withLetters(lettersOf(name)).filter((item) => sameName(unaccented(item.name!), plain));
      answers.set(question, {
        same: alike.filter((item) => sameName(item.name!, name)),
        near: alike.filter((item) => !sameName(item.name!, name)),
      });
    }
    return answers.get(question)!;
  };
}

function shapeOf(key: string): string {
  if (key.includes("@")) return "address";
  return /^\d+$/.test(key) ? "number" : "word";
}

/** A name that only repeats the id says nothing about who it is. */
function realName(name: Name | undefined, key: string): Name | undefined {
  return name?.words.join(" ") === wordsOf(key).join(" ") ? undefined : name;
}

function namesAt({ name }: Identity, { entry, key, rowKey }: Hit): [own?: Name, theirs?: Name] {
  return [realName(name, key.value), realName(entry.name, rowKey.value)];
}

class Matcher {
  private readonly rowsNamed: (name?: Name) => { same: StudentRow[]; near: StudentRow[] };
  private readonly peopleNamed: (name?: Name) => { same: Identity[]; near: Identity[] };
  private readonly hits: Map<Identity, Hit[]>;
  /** Someone was found through these, so they hold the same kind of id as the people have. */
  private readonly provenColumns: Set<Column>;

  constructor(people: Identity[], entries: StudentRow[], dummies: SheetLayout["dummies"]) {
    this.rowsNamed = nameIndex(entries.filter(({ row }) => !dummies?.has(row)));
    this.peopleNamed = nameIndex(people);
    const rowKeys = entries.flatMap((entry) => entry.keys.map((rowKey) => ({ entry, rowKey })));
    const withKey = indexBy(rowKeys, ({ rowKey }) => [withoutZeros(rowKey.value)]);
    const hitsOf = (key: PersonKey): Hit[] => {
      const found = withKey(withoutZeros(key.value))
        .filter(({ rowKey }) => key.kinds.includes(rowKey.kind) && sameKey(key.value, rowKey.value))
        .map((hit) => ({ ...hit, key }));
      // A sheet that has both `007` and `7` has lost no zeros.
      const exact = found.filter(({ rowKey }) => rowKey.value === key.value);
      return exact.length > 0 ? exact : found;
    };
    this.hits = new Map(people.map((person) => [person, person.keys.flatMap(hitsOf)]));
    this.provenColumns = new Set([...this.hits.values()].flat().map(({ rowKey }) => rowKey.column));
  }

  match(person: Identity): RowMatch {
    if (person.anonymous) return { entries: [], doubt: "anonymous" };
    if (person.isGroup) return { entries: [], doubt: "group" };
    const hits = this.hits.get(person)!;
    return hits.length > 0 ? this.byKey(person, hits) : this.byName(person);
  }

  private nameAllows(person: Identity, hit: Hit): boolean {
    const [own, theirs] = namesAt(person, hit);
    if (!own || !theirs) return !person.mayBeGroup;
    if (sameName(own, theirs)) return true;
    const [agrees, namesAnother] = [namesAgree(own, theirs), this.rowsNamed(own).same.length > 0];
    if (hit.key.certain) return agrees || !namesAnother;
    // A group may well be called `Ann`.
    const isOneWordOfIt = own.words.length === 1 && theirs.words.length > 1;
    return agrees && !namesAnother && !(person.mayBeGroup && isOneWordOfIt);
  }

  private byKey(person: Identity, hits: Hit[]): RowMatch {
    const rowsOf = (some: Hit[]): StudentRow[] => [...new Set(some.map(({ entry }) => entry))];
    const allowed = hits.filter((hit) => this.nameAllows(person, hit));
    if (allowed.length === 0)
      return { entries: rowsOf(hits), doubt: hits[0]!.entry.name ? "another name" : "nameless row" };
    // The name may choose among the rows of one id, but not between two ids that disagree.
    const oneKey = hits.every(({ key }) => key === hits[0]!.key);
    const named = hits[0]!.key.isName ? this.rowsNamed(person.name).same : [];
    const entries = [...new Set([...rowsOf(oneKey ? allowed : hits), ...named])];
    if (entries.length > 1) return { entries, doubt: "several rows" };
    const [own, theirs] = namesAt(person, allowed[0]!);
    return { entries, isRenamed: own && theirs && !namesAgree(own, theirs) };
  }

  private hasAnotherId({ keys }: Identity, entry: StudentRow): boolean {
    const contradicts = (key: PersonKey, { kind, value, column }: RowKey): boolean =>
      key.kinds.includes(kind) &&
      ((key.native && kind === key.kinds[0]) ||
        (this.provenColumns.has(column) && shapeOf(value) === shapeOf(key.value)));
    return keys.some((key) => !key.isName && entry.keys.some((rowKey) => contradicts(key, rowKey)));
  }

  private byName(person: Identity): RowMatch {
    const { same: entries, near } = this.rowsNamed(person.name);
    const [entry] = entries;
    if (!entry) return { entries: near, doubt: near.length > 0 ? "accents" : "no row" };
    if (entries.every((own) => this.hasAnotherId(person, own))) return { entries, doubt: "another id" };
    if (entries.length > 1) return { entries, doubt: "several rows" };
    const rivals = this.peopleNamed(entry.name);
    if (rivals.same.length > 1) return { entries, doubt: "several people" };
    if (hasAccents(entry.name!)) return { entries };

    // Either side may have lost its accents: `Zoe` is only sure once `Zoë` is on both.
    const rowsLeft = near.filter(({ name }) => this.peopleNamed(name).same.length === 0);
    if (rowsLeft.length > 0) return { entries: [entry, ...rowsLeft], doubt: "accents" };
    const isLeft = ({ name }: Identity): boolean => this.rowsNamed(name).same.length === 0;
    return rivals.near.some(isLeft) ? { entries, doubt: "several people" } : { entries };
  }
}

/** With these doubts, a person may still be the one whom the rows are about. */
const CLAIMING: (Doubt | undefined)[] = [undefined, "several rows", "several people"];

/** The row of each person, in their order. No row is given to two of them. */
export function matchPeople(people: Person[], entries: StudentRow[], layout: SheetLayout): RowMatch[] {
  const identities = people.map((person) => identityOf(person, layout, entries[0]?.participant));
  const matcher = new Matcher(identities, entries, layout.dummies);
  const matches = identities.map((identity) => matcher.match(identity));
  const claims = new Map<StudentRow, number>();
  for (const match of matches.filter(({ doubt }) => CLAIMING.includes(doubt))) {
    for (const entry of match.entries) claims.set(entry, (claims.get(entry) ?? 0) + 1);
  }
  return matches.map((match) =>
    !match.doubt && claims.get(match.entries[0]!)! > 1 ? { ...match, doubt: "several people" } : match,
  );
}
