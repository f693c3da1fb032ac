// Keeps from the visible cases each file that only hidden cases name, unless the reference needs it there.
import { casesIn } from "../../report/report.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { type Exercise, casesOnly, withOnly } from "../exercise/exercise.ts";
import { gradeSubmission } from "../grade-submission.ts";
import type { Tools } from "../tools.ts";
import { namedOnlyByHidden } from "./names.ts";
import { type VisibleFiles, withoutFiles } from "./visible-files.ts";

export async function findVisibleFiles(exercise: Exercise, tools: Tools): Promise<VisibleFiles> {
  const { reference } = exercise;
  const suspects = namedOnlyByHidden(exercise);
  if (!reference || suspects.length === 0)
    return { ...withoutFiles(exercise, suspects), mayLackFiles: suspects.length > 0 };

  const visible = casesOnly(withOnly(exercise, "visible"));
  /** For each visible case, whether the reference passes it. */
  async function passesWithout(files: WorkFile[]): Promise<boolean[]> {
    const options = { withoutCauses: true, visibleFiles: withoutFiles(exercise, files) };
    const { report } = await gradeSubmission(visible, reference!, tools, options);
    return casesIn(report.tabs).map(({ status }) => status === "correct");
  }
  if ((await passesWithout(suspects)).every(Boolean)) return withoutFiles(exercise, suspects);

  const withAll = await passesWithout([]);
  const withheld: WorkFile[] = [];
  // Each try leaves the earlier finds out too, since either of two files may do.
  async function withhold(files: WorkFile[]): Promise<void> {
    const passes = await passesWithout([...withheld, ...files]);
    if (withAll.every((hasPassed, index) => passes[index] || !hasPassed)) withheld.push(...files);
    else if (files.length > 1) {
      await withhold(files.slice(0, files.length >> 1));
      await withhold(files.slice(files.length >> 1));
    }
  }
  await withhold(suspects);
  return {
    ...withoutFiles(exercise, withheld),
    needed: suspects.filter((file) => !withheld.includes(file)),
    mayLackFiles: withheld.length > 0 && !withAll.every(Boolean),
  };
}
