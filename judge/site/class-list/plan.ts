// What a class list would do to a course. Nothing changes here.
import { firstOfEach } from "../../collections.ts";
import { type PersonIdentifier, identifierKey } from "../models/identifiers.ts";
import { COURSE_ROLES, type Membership, fitGroups } from "../models/memberships.ts";
import { loginOf } from "../models/users.ts";
import { manageableAmong } from "../policies/accounts.ts";
import { chunksOf } from "../store/chunks.ts";
import { newId } from "../store/packing.ts";
import type { Database, User } from "../store/tables.ts";
import type { SiteWords } from "../words/words.ts";
import { Directory, type KnownPerson, areAlike, loadDirectory } from "./directory.ts";
import type { ListedPerson } from "./read.ts";

type Doubt = (words: SiteWords["doubts"]) => string;

export interface PlannedRow {
  person: ListedPerson;
  /** With a doubt, this is what happens if the teacher accepts it. */
  effect: "added" | "changed" | "same" | "skipped";
  doubt?: Doubt;
  id: string;
  known?: KnownPerson;
  /** What changes. */
  account: Partial<Pick<User, "name" | "email">>;
  membership: Partial<Pick<Membership, "role" | "groups">>;
  /** Their account is this teacher's to change, and their link to give. */
  mayManage: boolean;
  /** The list gives its uploader another role, which is passed over. */
  isSpared?: boolean;
}

export interface ClassListPlan {
  rows: PlannedRow[];
  /** The students whom the list does not have. */
  absent: KnownPerson[];
}

interface Match {
  known?: KnownPerson;
  doubt?: Doubt;
  isSkipped?: boolean;
  /** The teacher is asked whether the list's name is theirs now. */
  isRenamed?: boolean;
}

const labelOf = ({ name, id }: KnownPerson): string => (name === id ? id : `${name} (${id})`);
const hasName = ({ name, id }: KnownPerson): boolean => loginOf(name) !== loginOf(id);
const emailOf = ({ identifiers }: ListedPerson): string | undefined =>
  identifiers.find(({ kind }) => kind === "email")?.value;

function haveOtherNumbers(...people: [ListedPerson | KnownPerson, ListedPerson]): boolean {
  const [own, listed] = people.map(({ identifiers }) =>
    identifiers.filter(({ kind }) => kind === "number").map(identifierKey),
  ) as [string[], string[]];
  return own.length > 0 && listed.length > 0 && !listed.some((key) => own.includes(key));
}

/** Whether one person would hardly have both. The kind of an id may be a guess, so its look counts too. */
function areOfOneSort(first: PersonIdentifier, second: PersonIdentifier): boolean {
  const both = (isSo: (own: PersonIdentifier) => boolean): boolean => isSo(first) === isSo(second);
  const pattern = (text: string): string => text.replace(/\p{L}/gu, "a").replace(/\d/g, "0");
  return (
    both(({ kind }) => kind === "canvas") &&
    both(({ value }) => value.includes("@")) &&
    both(({ value }) => /^\d+$/.test(value)) &&
    (first.kind === second.kind || pattern(first.value) === pattern(second.value))
  );
}

function byIdentifier(person: ListedPerson, fits: KnownPerson[]): Match {
  const [known, second] = fits as [KnownPerson, KnownPerson?];
  if (second) return { doubt: (words) => words.twoPeople(labelOf(known), labelOf(second)), isSkipped: true };
  const isOtherName = hasName(known) && !areAlike(known.name, person.name);
  if (known.line !== undefined && (isOtherName || haveOtherNumbers(known, person)))
    return { doubt: (words) => words.twice(known.line!, labelOf(known)), isSkipped: true };
  return {
    known,
    doubt: isOtherName ? (words) => words.otherName(labelOf(known), person.name) : undefined,
    isRenamed: isOtherName,
  };
}

/** A namesake who is not on the list, and has no identifier of the kinds that could tell the two apart. */
function byNameAlone(person: ListedPerson, directory: Directory, listed: Set<KnownPerson>): Match {
  const [known, second] = (person.name ? directory.named(person.name) : []).filter(
    (own) =>
      !listed.has(own) &&
      !own.identifiers.some(
        (one) => one.value !== own.name && person.identifiers.some((other) => areOfOneSort(one, other)),
      ),
  );
  if (known && second)
    return { doubt: (words) => words.twoPeople(labelOf(known), labelOf(second)), isSkipped: true };
  return known ? { known, doubt: (words) => words.onlyName(labelOf(known)) } : {};
}

/** In a list of names alone, the name is the id. */
const keysOf = ({ identifiers, name, rounded }: ListedPerson): PersonIdentifier[] =>
  identifiers.length > 0 || rounded || !name ? identifiers : [{ kind: "userName", value: name }];

function matchOf(
  person: ListedPerson,
  directory: Directory,
  listed: Set<KnownPerson>,
  hasIds: boolean,
): Match {
  const fits = directory.with(keysOf(person));
  const match = fits.length > 0 ? byIdentifier(person, fits) : byNameAlone(person, directory, listed);
  const { rounded, identifiers } = person;
  if (match.known?.line !== undefined && identifiers.length === 0)
    return { doubt: (words) => words.twice(match.known!.line!, person.name), isSkipped: true };
  if (rounded && identifiers.length === 0)
    return { doubt: (words) => words.roundedAlone(rounded), isSkipped: true };
  if (match.doubt) return match;
  // A namesake in another course may have this name as their id.
  if (identifiers.length === 0 && match.known && !match.known.membership)
    return { ...match, doubt: (words) => words.onlyName(labelOf(match.known!)) };
  if (rounded) return { ...match, doubt: (words) => words.rounded(rounded) };
  return hasIds && identifiers.length === 0 && !match.known ? { doubt: (words) => words.noId } : match;
}

function changesFor(
  person: ListedPerson,
  { known, isRenamed }: Match & { known: KnownPerson },
  mayManage: boolean,
  teacher: User,
): Pick<PlannedRow, "account" | "membership" | "isSpared"> {
  const email = emailOf(person);
  const takesName = person.name !== "" && person.name !== known.name && (isRenamed || !hasName(known));
  const account = {
    ...(takesName && { name: person.name }),
    ...(email && loginOf(email) !== loginOf(known.email ?? "") && { email }),
  };
  const { role = known.membership?.role ?? "student", groups } = person;
  const isSpared = known.key === teacher.key && role !== "teacher";
  const sorted = (list: string[] = []): string => list.map(loginOf).sort().join();
  const membership = {
    ...(role !== known.membership?.role && !isSpared && { role }),
    ...(groups && sorted(groups) !== sorted(known.membership?.groups) && { groups }),
  };
  return { account: mayManage ? account : {}, membership, isSpared };
}

/** Someone who is in two sections may be on two lines. */
function addLine(row: PlannedRow, { groups = [], role, identifiers }: ListedPerson): void {
  const { person } = row;
  const all = [...(person.groups ?? []), ...groups];
  row.person = {
    ...person,
    identifiers: firstOfEach([...person.identifiers, ...identifiers], identifierKey),
    groups: all.length > 0 ? fitGroups(all) : undefined,
    role: COURSE_ROLES.findLast((own) => own === role || own === person.role),
  };
}

export async function planClassList(
  database: Database,
  course: string,
  teacher: User,
  people: ListedPerson[],
): Promise<ClassListPlan> {
  const directory = await loadDirectory(database, course);
  const listed = new Set<KnownPerson>();
  for await (const chunk of chunksOf(people, 1000))
    for (const person of chunk) for (const known of directory.with(keysOf(person))) listed.add(known);
  const hasIds = people.some(({ identifiers }) => identifiers.length > 0);
  const rows = new Map<PlannedRow, Match>();
  const firstRows = new Map<KnownPerson, PlannedRow>();
  for await (const chunk of chunksOf(people, 500))
    for (const person of chunk) {
      const match = matchOf(person, directory, listed, hasIds);
      const id =
        match.known?.id ?? directory.freeId(person.identifiers[0]?.value ?? (person.name || person.rounded!));
      const row: PlannedRow = {
        person,
        id,
        effect: "skipped",
        doubt: match.doubt,
        account: {},
        membership: {},
        mayManage: true,
      };
      const known = match.known ?? {
        key: newId(),
        id,
        name: person.name || id,
        email: null,
        joined: 0,
        listed: 1,
        identifiers: keysOf(person),
        line: person.line,
      };
      const earlier = firstRows.get(known);
      if (
        earlier &&
        (match.doubt ||
          !areAlike(earlier.person.name, person.name) ||
          haveOtherNumbers(earlier.person, person))
      )
        row.doubt = (words) => words.twice(earlier.person.line, earlier.person.name || labelOf(known));
      else if (earlier) {
        addLine(earlier, person);
        directory.add(known, person.identifiers);
      }
      // Whoever lost their id to a spreadsheet is not absent.
      if (person.rounded && match.isSkipped) for (const own of directory.named(person.name)) listed.add(own);
      rows.set(row, match);
      if (earlier || match.isSkipped) continue;
      row.known = known;
      listed.add(known);
      firstRows.set(known, row);
      directory.add(known, keysOf(person));
    }
  const existing = [...firstRows.keys()].filter(({ line }) => line === undefined);
  const manageable = new Set(await manageableAmong(database, teacher, existing));
  for await (const chunk of chunksOf([...firstRows], 1000))
    for (const [known, row] of chunk) {
      row.mayManage = known.line !== undefined || manageable.has(known);
      Object.assign(row, changesFor(row.person, { ...rows.get(row), known }, row.mayManage, teacher));
      row.effect = !known.membership
        ? "added"
        : Object.keys({ ...row.account, ...row.membership }).length > 0
          ? "changed"
          : "same";
      if (known.joined && !row.mayManage && isPromoted(row))
        Object.assign(row, {
          effect: "skipped",
          doubt: ((words) => words.selfMade(labelOf(known))) satisfies Doubt,
        });
    }
  return {
    rows: [...rows.keys()],
    absent: directory.members.filter((own) => own.membership!.role === "student" && !listed.has(own)),
  };
}

export function isPromoted({ known, membership: { role = "student" } }: PlannedRow): boolean {
  return role !== "student" && (known?.membership?.role ?? "student") === "student";
}
