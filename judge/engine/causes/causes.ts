// From a rejected report to its causes.
import type { SourceFile } from "../../analysis/source-file.ts";
import type { Compilation } from "../../compile/compile.ts";
import type { Program } from "../../compile/program.ts";
import { searchCauses, staticCauses } from "../../diagnosis/diagnose.ts";
import type { FoundClue, Finding } from "../../diagnosis/finding.ts";
import { InputError } from "../../files/input-error.ts";
import { type Language, MESSAGES } from "../../messages/catalogue.ts";
import type { Advice } from "../../report/report.ts";
import type { Report } from "../../report/schema.ts";
import { CustomChecks } from "../checks/custom-checks.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { VisibleFiles } from "../hidden-files/visible-files.ts";
import { CaseRunner } from "../run/case-runner.ts";
import type { Tools } from "../tools.ts";
import { adviceOf } from "./advice.ts";
import { causesInPage } from "./in-page.ts";
import { visibleContexts } from "./visible-cases.ts";

interface SearchOptions {
  visibleFiles: VisibleFiles;
  language?: Language;
  deadline?: number;
}

/** One that does not compile is for `verify` to find. It must not cost a student their report. */
async function referenceOf(
  exercise: Exercise,
  tools: Tools,
  sources = exercise.reference,
): Promise<Program | undefined> {
  try {
    return sources && (await tools.preparations.reference(exercise, sources));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function runningCauses(
  exercise: Exercise,
  program: Program,
  report: Report,
  tools: Tools,
  { visibleFiles, deadline }: SearchOptions,
): Promise<(Finding | FoundClue)[]> {
  const emitted = await tools.preparations.emittedSnippets(exercise);
  const checks = new CustomChecks(exercise, tools);
  const runner = new CaseRunner({
    exercise,
    program,
    visibleFiles,
    emitted,
    checks,
    words: MESSAGES.en,
    tools,
  });
  try {
    const contexts = await visibleContexts(report, runner.runContext);
    // An edit that makes up for one of these would blame the wrong line.
    const classic = program.environment.name === "page" ? await causesInPage(contexts, report, runner) : [];
    if (classic.length > 0 || contexts.length === 0) return classic;
    await checks.load();
    return await searchCauses({
      program,
      contexts,
      reference: () => referenceOf(exercise, tools),
      alternatives: (exercise.alternatives ?? []).map((own) => () => referenceOf(exercise, tools, own)),
      starters: exercise.starters ?? [],
      mayBorrow:
        program.environment.name === "node" &&
        !contexts.some(({ context }) => context.cases.some(({ action }) => "request" in action)),
      passes: async (testCase, context, observation) =>
        (await runner.resultOf(testCase, context, observation)).verdict.status === "correct",
      // A process that is killed loses one variant, and is no reason to grade again.
      sandboxContext: { ...tools, onInterruption: undefined },
      memoryLimit: exercise.plan.config.memoryLimit,
      deadline,
    });
  } finally {
    runner.close();
    checks.close();
  }
}

export async function causesOf(
  exercise: Exercise,
  submission: Compilation & { files: SourceFile[] },
  report: Report,
  tools: Tools,
  options: SearchOptions,
): Promise<Advice> {
  const { language = "en" } = options;
  const search =
    report.status === "compilation error" || !submission.program
      ? staticCauses(submission, report, tools)
      : runningCauses(exercise, submission.program, report, tools, options);
  // The verdict stands whatever goes wrong here.
  const found: (Finding | FoundClue)[] = await search.catch((error: unknown): Finding[] => {
    tools.signal.throwIfAborted();
    tools.warn(`the search for causes failed: ${error instanceof Error ? error.stack : error}`);
    return [];
  });
  return adviceOf(found, language, exercise.plan, submission.files, report);
}
