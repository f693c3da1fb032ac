import { InputError } from "../files/input-error.ts";
import { byText } from "../files/tree.ts";
import { VERSION } from "../installation.ts";
import { type Language, MESSAGES, type Messages } from "../messages/catalogue.ts";
import { generatorsOf } from "../plan/plan.ts";
import { fitReport } from "../report/json.ts";
import { casesIn, mapCases, scoreOf } from "../report/report.ts";
import type { Annotation, Report, TabReport } from "../report/schema.ts";
import { worstOf } from "../report/status.ts";
import type { SandboxLevel } from "../sandbox/command.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Program } from "../submission/program.ts";
import { excerpt } from "../value/show.ts";
import { Budget } from "./budget.ts";
import { ContextRunner, type Setting } from "./context-runner.ts";
import { CustomChecks } from "./custom-checks.ts";
import type { Exercise } from "./exercise.ts";
import type { Prepared } from "./prepare.ts";
import { PlanRun, type RunOptions, blankTabs } from "./run-plan.ts";
import { samplesOf } from "./samples.ts";
import { type Review, review, reviewRejections } from "./static-checks.ts";

const MAX_ANNOTATIONS = 50;

export interface GradingOptions extends RunOptions, Pick<Setting, "timeLimitOf"> {
  language?: Language;
  /** A moment, in milliseconds since the judge started, by which the cases must have ended. */
  deadline?: number;
}

export async function requireBubblewrap(sandbox: Sandbox): Promise<void> {
  if ((await sandbox.level()) === "bubblewrap") return;
  throw new InputError(
    { file: "--require-sandbox" },
    "bubblewrap is not installed or does not work here, so only the weaker node level is available",
  );
}

/** Loads the teacher's own code, so that a broken exercise is found before any student is blamed. */
export async function withTeacherCode<T>(
  exercise: Exercise,
  sandbox: Sandbox,
  work: (checks: CustomChecks) => Promise<T>,
): Promise<T> {
  const checks = new CustomChecks(exercise, sandbox);
  try {
    await checks.load();
    for (const generator of generatorsOf(exercise.plan)) await samplesOf(exercise, generator, sandbox);
    return await work(checks);
  } finally {
    await checks.close();
  }
}

async function runCases(
  setting: Setting,
  program: Program,
  options: GradingOptions,
): Promise<{ tabs: TabReport[]; whole: Review }> {
  const { totalTimeLimit } = setting.exercise.plan.config;
  const { words } = setting;
  const runner = new ContextRunner(setting, program);
  const budget = new Budget(totalTimeLimit, options.deadline);
  const tabs = await new PlanRun(runner, budget, options).run().finally(() => runner.close());
  const { unparsable, loadOutput, annotations } = runner.notes;
  if (unparsable)
    return {
      tabs,
      whole: reviewRejections([{ ...unparsable, code: "syntax", detail: unparsable.text }], words),
    };
  const messages = [
    ...(budget.isUsedUp
      ? [{ code: "total-time-limit" as const, text: words.whole.totalTime(totalTimeLimit) }]
      : []),
    ...(loadOutput ? [{ code: "load-output" as const, text: words.whole.loadOutput(loadOutput) }] : []),
  ];
  return {
    tabs,
    whole: { status: budget.isUsedUp ? "time limit exceeded" : "correct", messages, annotations },
  };
}

/** Errors first. Staff notes come last, so that their number never changes what a student sees. */
function keepAnnotations(annotations: Annotation[]): Annotation[] {
  const rank = ({ staff, severity }: Annotation): number =>
    staff ? 3 : ["error", "warning", "info"].indexOf(severity);
  return annotations
    .toSorted((a, b) => rank(a) - rank(b) || byText(a.file, b.file) || a.line - b.line || a.column - b.column)
    .slice(0, MAX_ANNOTATIONS)
    .map((annotation) => ({ ...annotation, text: excerpt(annotation.text, 1000) }));
}

function assemble(graded: TabReport[], reviews: Review[], sandbox: SandboxLevel): Report {
  const breaksRule = reviews.some(({ status }) => status === "wrong");
  const tabs = breaksRule
    ? mapCases(graded, (testCase) => ({ ...testCase, points: { ...testCase.points, earned: 0 } }))
    : graded;
  const statuses = casesIn(tabs).map(({ status }) => (status === "not run" ? "wrong" : status));
  const status = worstOf([...statuses, ...reviews.map((own) => own.status)]);
  return fitReport({
    version: 1,
    judge: VERSION,
    accepted: status === "correct",
    status,
    score: scoreOf(tabs),
    sandbox,
    messages: reviews.flatMap(({ messages }) => messages),
    annotations: keepAnnotations(reviews.flatMap(({ annotations }) => annotations)),
    tabs,
  });
}

/** Grades a submission. The report is the staff view. */
export function gradePrepared(
  exercise: Exercise,
  prepared: Prepared,
  sandbox: Sandbox,
  options: GradingOptions = {},
): Promise<Report> {
  const words = MESSAGES[options.language ?? "en"];
  const { program, rejections } = prepared;
  const unrun = (): TabReport[] => blankTabs(exercise.plan, program, words);
  return withTeacherCode(exercise, sandbox, async (checks) => {
    if (!program) return assemble(unrun(), [reviewRejections(rejections, words)], await sandbox.level());
    const [reviews, { tabs, whole }] = await Promise.all([
      review(prepared, exercise, sandbox.scratch, words),
      runCases({ exercise, sandbox, checks, words, timeLimitOf: options.timeLimitOf }, program, options),
    ]);
    const refusals = [...reviews, whole].filter(({ status }) => status === "compilation error");
    const level = await sandbox.level();
    return refusals.length > 0
      ? assemble(unrun(), refusals, level)
      : assemble(tabs, [...reviews, whole], level);
  });
}

/** The report for when the judge or the exercise failed. Only staff see the cause. */
export function internalErrorReport(
  cause: unknown,
  exercise: Exercise | undefined,
  sandbox: SandboxLevel,
  words: Messages,
): Report {
  const text = excerpt(cause instanceof Error ? cause.message : String(cause), 2000);
  const whole: Review = {
    status: "internal error",
    messages: [{ code: "internal-error", text, staff: true }],
    annotations: [],
  };
  return assemble(exercise ? blankTabs(exercise.plan, undefined, words) : [], [whole], sandbox);
}
