import type { SourceFile } from "../analysis/source-file.ts";
import { inParallel } from "../engine/pool.ts";
import type { GradeRow } from "../gradebook/grades.ts";
import { type Mark, totalOf } from "../gradebook/marks.ts";
import { scoreOf } from "../report/report.ts";
import { type BatchContext, type GradedPart, gradeStudent } from "./batch.ts";
import { markOfWork } from "./mark.ts";
import { pageOf } from "./results.ts";
import type { GroupMember, Student } from "./student.ts";
import { studentPage } from "./student-page.ts";

interface MarkedMember extends GradeRow {
  member: GroupMember;
  /** Only for a member with points or a comment of their own. The others have the group's page. */
  page?: string;
}

/** The little that is kept of each student, so that memory stays flat in a large class. */
export interface Marked extends GradeRow {
  student: Student;
  /** One for each of the assignment's parts. */
  marks: Mark[];
  /** Their code for each part, if it was asked for. */
  files?: SourceFile[][];
  hasFault: boolean;
  members?: MarkedMember[];
}

interface MarkingOptions {
  jobs: number;
  keepsFiles: boolean;
  onDone: (student: Student, faults: unknown[]) => void;
}

function summarise(
  student: Student,
  works: GradedPart[],
  { assignment }: BatchContext,
): Omit<Marked, "files"> {
  const marks = works.map(({ mark }) => mark);
  const hasFault = works.some(({ fault }) => fault !== undefined);
  const isLate = works.some(({ late }) => late);
  const parts = assignment.isCourse
    ? marks.map(({ earned }) => earned)
    : works[0]!.report!.tabs.map((tab) =>
        hasFault || tab.contexts.length === 0 ? undefined : scoreOf([tab]).earned,
      );
  const { id, userName, isGroup } = student.person;
  return {
    student,
    name: student.name,
    // In a column of ids, a group's would be taken for a person's.
    id: isGroup ? undefined : (id ?? userName),
    group: student.group,
    isLate: student.isLate || isLate,
    marks,
    total: totalOf(marks),
    parts,
    hasFault,
  };
}

function markMember(
  member: GroupMember,
  group: Student,
  shared: GradedPart[],
  batch: BatchContext,
): MarkedMember {
  const works = shared.map((work) => {
    const judgement = batch.adjustmentOf(member, work.part);
    return { ...work, judgement, mark: markOfWork(work, judgement?.points) };
  });
  const { total, parts, isLate } = summarise(group, works, batch);
  const hasOwnRows = [undefined, ...batch.assignment.parts].some(
    (part) => batch.adjustmentOf(member, part) !== batch.adjustmentOf(group, part),
  );
  return {
    member,
    name: member.name,
    id: member.person.id ?? member.person.userName,
    group: group.name,
    total,
    parts,
    isLate,
    page: hasOwnRows ? studentPage(member, works, batch) : undefined,
  };
}

/** Grades the students and writes their pages. The result is in their order. */
export async function markClass(
  students: Student[],
  batch: BatchContext,
  { jobs, keepsFiles, onDone }: MarkingOptions,
): Promise<Marked[]> {
  const marked: Marked[] = [];
  await inParallel(students.entries(), jobs, async ([index, student]) => {
    const works = await gradeStudent(student, batch);
    batch.results.write(pageOf(student), studentPage(student, works, batch));
    marked[index] = {
      ...summarise(student, works, batch),
      members: student.members?.map((member) => markMember(member, student, works, batch)),
      files: keepsFiles ? works.map(({ files }) => files) : undefined,
    };
    onDone(student, [...new Set(works.flatMap(({ fault }) => fault ?? []))]);
  });
  return marked;
}
