import { readAdjustments } from "../gradebook/sheets/adjustments.ts";
import type { Assignment } from "./assignment.ts";
import type { BatchContext } from "./batch.ts";
import type { ResultsFolder } from "./results.ts";
import type { Student } from "./student.ts";

const FILE = "adjustments.csv";

/** Reads the teacher's own file. `students` is the whole class, also in a shard, so that a name means the same in each. */
export function readClassAdjustments(
  results: ResultsFolder,
  students: Student[],
  { isCourse, parts }: Assignment,
): Pick<BatchContext, "adjustmentOf"> & { warnings: string[] } {
  const bytes = results.read(FILE);
  const known = {
    students: students.map(({ name, person }) => ({ label: name, person })),
    exercises: isCourse ? parts : parts[0]!,
  };
  const { adjustments = [], warnings = [] } = bytes
    ? readAdjustments({ bytes, file: results.pathOf(FILE) }, known)
    : {};
  const byKey = new Map(adjustments.map((own) => [`${own.label}\0${own.exercise ?? ""}`, own]));
  return { adjustmentOf: ({ name }, part) => byKey.get(`${name}\0${part?.id ?? ""}`), warnings };
}
