import { groupBy } from "../collections.ts";
import type { ClassSheet } from "../gradebook/sheets/class-sheet.ts";
import type { KeyKind, StudentRow } from "../gradebook/sheets/entries.ts";
import { type GroupMatch, findCopy, findGroups } from "../gradebook/sheets/find-groups.ts";
import { matchPeople } from "../gradebook/sheets/match.ts";
import { quote } from "../gradebook/sheets/wording.ts";
import { type GroupMember, type Roster, type Student, folded, numberNamesakes } from "./student.ts";

function memberOf({ label, keys, row }: StudentRow, { layout }: ClassSheet): GroupMember {
  const keyOf = (kind?: KeyKind): string | undefined => keys.find((key) => key.kind === kind)?.value;
  const id = keyOf(layout.system) ?? keyOf("id");
  const person = { name: label, id, userName: keyOf("userName"), email: keyOf("email") };
  return { name: label.normalize(), person, line: row.line };
}

function withGroup(student: Student, match: GroupMatch, sheet: ClassSheet): Student {
  if (!match) {
    const copy = findCopy(student.person, sheet);
    return copy ? { ...student, group: copy.group, person: { ...student.person, name: copy.name } } : student;
  }
  const group = { ...student, group: undefined, person: { ...student.person, isGroup: true } };
  return "doubt" in match
    ? { ...group, doubt: match.doubt }
    : { ...group, members: match.members.map((entry) => memberOf(entry, sheet)) };
}

/** A member gets their id added if a hand-in or another member has their name. */
function nameApart(students: Student[]): void {
  const members = students.flatMap((student) => student.members ?? []);
  const byName = groupBy([...students, ...members], folded);
  for (const member of members.filter((own) => byName.get(folded(own))!.length > 1))
    member.name += ` (${member.person.id ?? member.person.userName ?? `line ${member.line}`})`;
  numberNamesakes(members, folded);
}

/** Some releases of Moodle take a group's number in `feedback.zip` for a participant's. Gives the warnings. */
function withholdFeedback(students: Student[], sheet: ClassSheet): string[] {
  const people = students.map(({ person }) => person);
  const matches = matchPeople(people, sheet.entries, sheet.layout);
  return students.flatMap((student, at) => {
    const entry = student.feedbackFolder && sheet.rowOf("moodle", student.person.id);
    if (!entry || !matches[at]!.doubt || student.members?.some(({ line }) => line === entry.row.line))
      return [];
    student.feedbackFolder = undefined;
    return `feedback.zip has no page for ${student.name}, since ${quote(entry.label)} has the same number and might get it`;
  });
}

/** The roster with what the sheet says about groups. Names and order stay, so earlier results and shards still fit. */
export function withGroups({ students: found, warnings }: Roster, sheet: ClassSheet): Roster {
  const people = found.map(({ person }) => person);
  const students = findGroups(people, sheet).map((match, at) => withGroup(found[at]!, match, sheet));
  nameApart(students);
  return { students, warnings: [...warnings, ...withholdFeedback(students, sheet)] };
}
