import { groupBy } from "../../collections.ts";
import type { Person } from "../person.ts";
import type { ClassSheet } from "./class-sheet.ts";
import type { StudentRow } from "./entries.ts";
import { groupColumns, groupIn, groupNamesOf, spellingsOf } from "./group-names.ts";
import { indexBy } from "./keys.ts";
import type { Column } from "./layout.ts";
import { matchPeople } from "./match.ts";
import { listOf, quote } from "./wording.ts";

interface SheetGroup {
  name: string;
  members: StudentRow[];
}

/** The group whose work a hand-in is, or why that is not sure. Undefined for one person's work. */
export type GroupMatch = SheetGroup | { doubt: string } | undefined;

/** For each hand-in the groups with its name, from the column that has the names of most. */
function groupsNamed(people: Person[], { layout, entries }: ClassSheet): SheetGroup[][] {
  const inColumn = (column: Column): SheetGroup[][] => {
    const groups = Array.from(
      groupBy(entries, (entry) => groupIn(entry, column)),
      ([name, members]) => ({ name, members }),
    );
    const spelled = indexBy(groups, ({ name }) => spellingsOf(name, people[0]?.system));
    return people.map((person) => [...new Set(groupNamesOf(person).flatMap(spelled))]);
  };
  const fitting = (found: SheetGroup[][]): number => found.filter(({ length }) => length > 0).length;
  const [best] = groupColumns(layout)
    .map(inColumn)
    .sort((a, b) => fitting(b) - fitting(a));
  return best ?? people.map(() => []);
}

/** A group keeps its hand-in only if no other hand-in has a claim on any of its members. */
function withoutRivals(matches: GroupMatch[], ownRows: (StudentRow | undefined)[]): GroupMatch[] {
  const claimed = matches.flatMap((match, at) => {
    if (!match) return ownRows[at] ?? [];
    return "members" in match ? match.members : [];
  });
  const claims = groupBy(claimed, (entry) => entry);
  return matches.map((match) => {
    const shared = match && "members" in match && match.members.find((own) => claims.get(own)!.length > 1);
    return shared ? { doubt: `there is another hand-in for its member ${quote(shared.label)}` } : match;
  });
}

/** Tells the hand-ins of groups from those of people. They all come from one download or folder. */
export function findGroups(people: Person[], sheet: ClassSheet): GroupMatch[] {
  const named = groupsNamed(people, sheet);
  const ownRows = matchPeople(people, sheet.entries, sheet.layout).map(({ entries, doubt, isRenamed }) =>
    doubt || isRenamed ? undefined : entries[0],
  );
  // A group can have the name or the number of a person. Then the other hand-ins show which is meant.
  const lead =
    named.filter((groups, at) => groups.length > 0 && !ownRows[at]).length -
    named.filter((groups, at) => groups.length === 0 && ownRows[at]).length;

  const matches = people.map(({ name, system, id, isGroup }, at): GroupMatch => {
    const [groups, ownRow] = [named[at]!, ownRows[at]];
    const [group] = groups;
    // In Moodle, all hand-ins are of groups or none is.
    if (!group) return system === "moodle" && lead > 0 ? { doubt: "no row is in this group" } : undefined;
    const mayBePerson = !isGroup && (ownRow !== undefined || system === "moodle" || /^\d+$/.test(name));
    if (mayBePerson && lead < 0) return undefined;
    if (groups.length > 1)
      return { doubt: `it fits the groups ${listOf(groups.map((own) => quote(own.name)))}` };
    const isOutsider = (entry: StudentRow | undefined): entry is StudentRow =>
      entry !== undefined && !group.members.includes(entry);
    if (lead === 0 && isOutsider(ownRow))
      return { doubt: `it fits both the group ${quote(group.name)} and ${quote(ownRow.label)}` };
    const uploader = system === "canvas" ? sheet.rowOf(system, id) : undefined;
    return isOutsider(uploader)
      ? { doubt: `${quote(uploader.label)} handed it in, and is not in the group ${quote(group.name)}` }
      : group;
  });
  return withoutRivals(matches, ownRows);
}

/** Before 4.1, Moodle gave each member a copy of the group's work, named `Team A-Ann Aa`. */
export function findCopy(
  { name, system, id }: Person,
  sheet: ClassSheet,
): { group: string; name: string } | undefined {
  const entry = system === "moodle" ? sheet.rowOf(system, id) : undefined;
  if (!entry) return undefined;
  for (const group of groupColumns(sheet.layout).map((column) => groupIn(entry, column))) {
    const start = spellingsOf(group, system).find((own) => name.normalize().startsWith(`${own}-`));
    if (start) return { group, name: name.normalize().slice(start.length + 1) };
  }
  return undefined;
}
