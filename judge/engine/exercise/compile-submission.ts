import { SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import type { Compilation } from "../../compile/compile.ts";
import type { Library } from "../../compile/library.ts";
import type { Sources } from "../../compile/program.ts";
import { type Submission, isRejection } from "../../hand-in/read.ts";
import { hasCatches } from "../../plan/plan.ts";
import { RUNNER_MODULES, SHIPPED_MODULES } from "../../value/frameworks.ts";
import type { VisibleFiles } from "../hidden-files/visible-files.ts";
import { compileWithLibrary, importsOfCases, withoutCopies } from "../library/use.ts";
import { withSuiteRoots } from "../suites/student-files.ts";
import type { Tools } from "../tools.ts";
import type { Exercise } from "./exercise.ts";
import { sourcesFor } from "./pick-sources.ts";

type CompiledSubmission = Compilation & { entry?: string; files: SourceFile[] };

/** The student's own tests may import the frameworks, and none of them is the entry more than another. */
function asTestFiles(sources: Sources, { packages }: Library): Sources {
  const shipped = SHIPPED_MODULES.filter((name) => !packages.names.includes(name));
  const roots = sources.files.map(({ name }) => name).filter((name) => SOURCE_FILE.test(name));
  return { ...sources, roots, packages: [...RUNNER_MODULES.keys(), ...shipped] };
}

export async function compileSubmission(
  exercise: Exercise,
  submission: Submission,
  tools: Tools,
): Promise<CompiledSubmission> {
  await tools.preparations.checkLibrary(exercise);
  const found = "entry" in submission ? submission : await sourcesFor(exercise, submission, tools);
  if (isRejection(found)) return { rejections: [found], files: [] };
  const { library } = exercise;

  const own = withoutCopies(found, library);
  const sources = hasCatches(exercise.plan) ? asTestFiles(own, library) : withSuiteRoots(exercise, own);
  const { config, tabs } = exercise.plan;
  const hasRules = [config, ...tabs.map(({ rules }) => rules)].some(
    (own) => own.forbid.length + own.require.length > 0,
  );
  const paged =
    config.page === undefined
      ? undefined
      : (await import("../web/page-sources.ts")).withPage(exercise, sources);
  if (paged && "code" in paged) return { rejections: [paged], files: sources.files };
  const options = {
    library,
    caseImports: [...importsOfCases(exercise), ...(paged?.given ?? [])],
    withUses: hasRules,
    page: paged?.page,
  };
  return { ...(await compileWithLibrary(paged?.sources ?? sources, tools, options)), ...sources };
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
