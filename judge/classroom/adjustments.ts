import { groupBy } from "../collections.ts";
import type { Person } from "../gradebook/person.ts";
import { type Adjustment, readAdjustments } from "../gradebook/sheets/adjustments.ts";
import type { Assignment } from "./assignment.ts";
import type { BatchContext } from "./batch.ts";
import type { ResultsFolder } from "./results.ts";
import { type Recipient, type Student, folded } from "./student.ts";

const FILE = "adjustments.csv";

/** Everyone whom a row can be about, each with the group whose rows also count for them. */
function groupsByRecipient(students: Student[]): Map<Recipient, Recipient | undefined> {
  const groups = new Map<Recipient, Recipient | undefined>();
  for (const [name, own] of groupBy(students, ({ group }) => group)) {
    const group = name === undefined ? undefined : { name, person: { name, isGroup: true } };
    if (group) groups.set(group, undefined);
    for (const student of own) groups.set(student, group);
  }
  for (const student of students) for (const member of student.members ?? []) groups.set(member, student);
  return groups;
}

/** A member's points replace the group's, and a member reads both comments. */
function combined(ofGroup?: Adjustment, own?: Adjustment): Adjustment | undefined {
  if (!ofGroup || !own) return own ?? ofGroup;
  const comment = [ofGroup.comment, own.comment].filter(Boolean).join("\n") || undefined;
  return { ...own, points: own.points ?? ofGroup.points, comment };
}

/** Reads the teacher's own file. `students` is the whole class, also in a shard, so that a name means the same in each. */
export function readClassAdjustments(
  results: ResultsFolder,
  students: Student[],
  { isCourse, parts }: Assignment,
): Pick<BatchContext, "adjustmentOf"> & { warnings: string[] } {
  const bytes = results.read(FILE);
  const groups = groupsByRecipient(students);
  const people = [...groups.keys()].filter(({ person }) => !person.isGroup);
  const taken = new Set(people.map(({ person }) => folded(person)));
  // A group with a person's name gets a longer label, so that the name alone is reported as fitting both.
  const labelOf = (own: Recipient): string =>
    own.person.isGroup && taken.has(folded(own)) ? `${own.name} (group)` : own.name;
  // A number never stands for a group. One that a group shares with a person is reported in the same way.
  const ids = new Set(people.map(({ person }) => person.id));
  const personOf = ({ person }: Recipient): Person =>
    person.isGroup && !ids.has(person.id) ? { ...person, id: undefined } : person;
  const known = {
    students: Array.from(groups.keys(), (own) => ({ label: labelOf(own), person: personOf(own) })),
    exercises: isCourse ? parts : parts[0]!,
  };
  const { adjustments = [], warnings = [] } = bytes
    ? readAdjustments({ bytes, file: results.pathOf(FILE) }, known)
    : {};
  const byKey = new Map(adjustments.map((own) => [`${own.label}\0${own.exercise ?? ""}`, own]));
  const rowOf = (own: Recipient | undefined, id = ""): Adjustment | undefined =>
    own && byKey.get(`${labelOf(own)}\0${id}`);
  return {
    adjustmentOf: (own, part) => combined(rowOf(groups.get(own), part?.id), rowOf(own, part?.id)),
    warnings,
  };
}
