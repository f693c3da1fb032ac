import type { SourceFile } from "../../analysis/source-file.ts";
import type { Compilation } from "../../compile/compile.ts";
import { type Submission, isRejection } from "../../hand-in/read.ts";
import type { VisibleFiles } from "../hidden-files/visible-files.ts";
import { compileWithLibrary, importsOfCases, withoutCopies } from "../library/use.ts";
import type { Tools } from "../tools.ts";
import type { Exercise } from "./exercise.ts";
import { sourcesFor } from "./pick-sources.ts";

type CompiledSubmission = Compilation & { entry?: string; files: SourceFile[] };

export async function compileSubmission(
  exercise: Exercise,
  submission: Submission,
  tools: Tools,
): Promise<CompiledSubmission> {
  await tools.preparations.checkLibrary(exercise);
  const found =
    isRejection(submission) || "entry" in submission
      ? submission
      : await sourcesFor(exercise, submission, tools);
  if (isRejection(found)) return { rejections: [found], files: [] };
  const { library } = exercise;
  const sources = withoutCopies(found, library);
  const { config, tabs } = exercise.plan;
  const hasRules = [config, ...tabs.map(({ rules }) => rules)].some(
    (own) => own.forbid.length + own.require.length > 0,
  );
  const options = { library, caseImports: importsOfCases(exercise), withUses: hasRules };
  return { ...(await compileWithLibrary(sources, tools, options)), ...sources };
}

/** Without the modules that only hidden cases have, so that no run, type error or cause can quote one. */
export async function compileForVisible(
  exercise: Exercise,
  { library }: VisibleFiles,
  submission: Submission,
  tools: Tools,
): Promise<CompiledSubmission> {
  await tools.preparations.checkLibrary(exercise);
  return compileSubmission({ ...exercise, library }, submission, tools);
}
