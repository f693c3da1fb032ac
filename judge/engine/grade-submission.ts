import type { SourceFile } from "../analysis/source-file.ts";
import { exposePrivateFields } from "../compile/compile.ts";
import type { Program } from "../compile/program.ts";
import type { Submission } from "../hand-in/read.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { type Case, casesOf, generatorsOf, runsTestFiles } from "../plan/plan.ts";
import { hasCodeCases } from "../plan/questions.ts";
import { type Advice, withCauses } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import { Budget } from "../sandbox/budget.ts";
import type { CaseObservation } from "../sandbox/observation.ts";
import { levelOf } from "../sandbox/sandbox.ts";
import { CustomChecks } from "./checks/custom-checks.ts";
import { compileForVisible, compileSubmission } from "./exercise/compile-submission.ts";
import { type Exercise, withOnly } from "./exercise/exercise.ts";
import type { VisibleFiles } from "./hidden-files/visible-files.ts";
import { assemble, codeTabsOf } from "./report/assemble.ts";
import { type Review, reviewRejections } from "./review/review.ts";
import { reviewCode } from "./review/review-code.ts";
import { reviewRun } from "./review/review-run.ts";
import { CaseRunner } from "./run/case-runner.ts";
import { withOtherResults, withPlainCases } from "./run/plain-cases.ts";
import { type CaseResult, type PlanResults, inReportOrder } from "./run/results.ts";
import { runPlan } from "./run/run-plan.ts";
import { checkSetups } from "./run/worlds.ts";
import type { Tools } from "./tools.ts";
import { gradeTypeCases } from "./types/type-cases.ts";

export interface GradingOptions {
  language?: Language;
  /** A moment, in milliseconds since the judge started, by which the cases must have ended. */
  deadline?: number;
  /** For when only "does it pass?" matters. */
  stopAtFirstFailure?: boolean;
  /** Leaves out questions and the rubric, for a solution of the teacher's own. */
  codeOnly?: boolean;
  /** Leaves the search for causes to a later `diagnose`, or to nobody. */
  withoutCauses?: boolean;
  /** Takes the place of the exercise's own. */
  visibleFiles?: VisibleFiles;
  /** Hears all that each case did, of which the results keep only a part. */
  observe?: (observation: CaseObservation) => void;
}

export interface Grading {
  /** The staff view. */
  report: Report;
  /** The files that took part: the entry, what it reaches, and the answers to questions. */
  files: SourceFile[];
  /** What each of the report's cases did, in its order. One that did not run has no result. */
  results: (CaseResult | undefined)[];
}

/** The inputs are drawn while `work` goes on. A fault in the teacher's code rejects, even if `work` never needs it. */
async function withTeacherCode<T>(
  exercise: Exercise,
  tools: Tools,
  work: (checks: CustomChecks) => Promise<T>,
): Promise<T> {
  async function drawInputs(): Promise<void> {
    for (const generator of generatorsOf(exercise.plan))
      await tools.preparations.samples(exercise, generator);
  }
  async function compileFaults(): Promise<void> {
    for (const catches of exercise.plan.tabs.flatMap((tab) => tab.catches ?? []))
      for (const fault of catches.faults) await tools.preparations.fault(exercise, catches, fault);
  }
  async function workWithChecks(): Promise<T> {
    const checks = new CustomChecks(exercise, tools);
    try {
      await checks.load();
      return await work(checks);
    } finally {
      checks.close();
    }
  }
  const [result] = await Promise.all([workWithChecks(), drawInputs(), compileFaults()]);
  return result;
}

/** The generator's process and the submission's then come up while the code is compiled. */
async function startProcessForDrawing({ plan }: Exercise, tools: Tools): Promise<void> {
  if (generatorsOf(plan).every((generator) => tools.preparations.hasSamples(generator))) return;
  tools.sandbox.keepSpares({ ...(await tools.confinement), memoryLimit: plan.config.memoryLimit }, 2);
}

export function checkExercise(exercise: Exercise, tools: Tools): Promise<void> {
  return withTeacherCode(exercise, tools, async () => {
    await tools.preparations.emittedSnippets(exercise);
    await checkSetups(exercise, tools);
    await tools.preparations.visibleFiles(exercise);
  });
}

export function mayHaveCauses({ plan }: Exercise, { accepted, status }: Report): boolean {
  return !accepted && status !== "internal error" && plan.config.diagnosis !== "off" && hasCodeCases(plan);
}

/** The causes that `gradeSubmission` would have put in this report. */
export async function diagnoseSubmission(
  exercise: Exercise,
  submission: Submission,
  report: Report,
  tools: Tools,
  language: Language,
): Promise<Advice> {
  if (!mayHaveCauses(exercise, report)) return {};
  const { causesOf } = await import("./causes/causes.ts");
  const visibleFiles = await tools.preparations.visibleFiles(exercise);
  const compiled = await compileForVisible(exercise, visibleFiles, submission, tools);
  return causesOf(exercise, compiled, report, tools, { language, visibleFiles });
}

/** From the code of a submission to its report: compile, run and read the code, and then put the results together. */
export async function gradeSubmission(
  exercise: Exercise,
  submission: Submission,
  tools: Tools,
  options: GradingOptions,
): Promise<Grading> {
  const { plan } = exercise;
  const words = MESSAGES[options.language ?? "en"];
  await startProcessForDrawing(exercise, tools);
  return withTeacherCode(exercise, tools, async (checks) => {
    const visibleFiles = options.visibleFiles ?? (await tools.preparations.visibleFiles(exercise));
    const compiled = await compileForVisible(exercise, visibleFiles, submission, tools);
    const { entry, files } = compiled;
    const finish = async (
      reviews: Review[],
      program?: Program,
      results?: PlanResults<CaseResult | undefined>,
    ): Promise<Grading> => {
      const tabs = codeTabsOf(plan, results, program, words);
      const report = assemble(tabs, reviews, levelOf(await tools.confinement), entry);
      const advice =
        !options.withoutCauses && mayHaveCauses(exercise, report)
          ? await (
              await import("./causes/causes.ts")
            ).causesOf(exercise, compiled, report, tools, { ...options, visibleFiles })
          : {};
      return {
        report: withCauses(report, advice),
        files,
        results: results ? inReportOrder(plan, results) : [],
      };
    };
    if (!compiled.program) return finish([reviewRejections(compiled.rejections, words)]);

    const { program, uses } = compiled;
    const emitted = await tools.preparations.emittedSnippets(exercise);
    const whole =
      visibleFiles.library.withheld && (await compileSubmission(exercise, submission, tools)).program;
    const watchesArguments = [...casesOf(plan), ...generatorsOf(plan)].some(
      ({ config }) => config.keepArguments,
    );
    const runnable = (own: Program): Promise<Program> | Program =>
      watchesArguments ? exposePrivateFields(own, tools) : own;
    const runContext = {
      exercise,
      program: await runnable(program),
      hiddenProgram: whole && (await runnable(whole)),
      visibleFiles,
      emitted,
      checks,
      words,
      tools,
    };
    const runner = new CaseRunner({ ...runContext, exercise: withPlainCases(exercise) }, options.observe);
    const typeResults = async (): Promise<Map<Case, CaseResult>> =>
      whole
        ? new Map([
            ...(await gradeTypeCases(withOnly(exercise, "visible"), program, tools, words)),
            ...(await gradeTypeCases(withOnly(exercise, "hidden"), whole, tools, words)),
          ])
        : gradeTypeCases(exercise, program, tools, words);
    const budget = new Budget(plan.config.totalTimeLimit, options.deadline);
    const runAll = async (): Promise<[PlanResults, Map<Case, CaseResult>]> => {
      const plain = await runPlan(runner, budget, options.stopAtFirstFailure).finally(() => runner.close());
      if (!runsTestFiles(plan)) return [plain, new Map()];
      const { gradeTestFiles } = await import("./suites/grade-test-files.ts");
      const ofTests = await gradeTestFiles(runContext, budget, options.stopAtFirstFailure);
      return [{ ...plain, isOutOfTime: budget.isUsedUp }, ofTests];
    };
    const [ofCode, ofTypes, [plain, ofTests]] = await Promise.all([
      reviewCode(exercise, program, uses, tools, words),
      typeResults(),
      runAll(),
    ]);
    const results = withOtherResults(plan, plain, new Map([...ofTypes, ...ofTests]));
    const reviews = [...ofCode, reviewRun(plan, results, program, words)];
    const refusals = reviews.filter(({ status }) => status === "compilation error");
    return refusals.length > 0 ? finish(refusals, program) : finish(reviews, program, results);
  });
}
