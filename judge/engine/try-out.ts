// Runs a submission on a call or an input of the student's own. Nothing is expected, so nothing is right or wrong.
import { readSnippet } from "../compile/snippet.ts";
import type { Submission } from "../hand-in/read.ts";
import type { Language } from "../messages/catalogue.ts";
import type { Action, Case } from "../plan/plan.ts";
import { CASE_DEFAULTS } from "../plan/read.ts";
import { casesIn } from "../report/report.ts";
import type { Annotation, ShownCase } from "../report/schema.ts";
import { hasRunCases } from "../report/status.ts";
import type { CaseObservation } from "../sandbox/observation.ts";
import { excerpt, show } from "../value/show.ts";
import { SHOWN_TEXT, thrownText } from "../verdicts/channels.ts";
import type { Exercise } from "./exercise/exercise.ts";
import { gradeSubmission } from "./grade-submission.ts";
import type { Tools } from "./tools.ts";

export const MAX_CALL_LENGTH = 2000;

export interface TryOut {
  /** TypeScript. Without it, the file runs as a program. */
  call: string;
  stdin: string;
  language: Language;
}

export interface TryOutResult {
  /** Why the call itself cannot be read. */
  callError?: string;
  hasRun: boolean;
  value?: string;
  output: string;
  error?: string;
  hints: string[];
  annotations: Annotation[];
}

/** It keeps the exercise's limits, visible files, modules and first visible world, and nothing else of its plan. */
export function exerciseFor(exercise: Exercise, trial: TryOut): Exercise | string {
  const { call, stdin } = trial;
  const { plan, layout } = exercise;
  // A page is no program, so without a call it only loads.
  if (!call.trim() && plan.config.page !== undefined)
    return exerciseFor(exercise, { ...trial, call: "undefined" });
  const action: Action = call.trim()
    ? { kind: "native", code: { typescript: call, javascript: call } }
    : { kind: "program", arguments: [] };
  const snippets: Exercise["snippets"] = new Map();
  if (action.kind === "native") {
    const snippet = readSnippet(call.slice(0, MAX_CALL_LENGTH), { givesValue: true, mustThrow: false });
    if (typeof snippet === "string") return snippet;
    snippets.set(action, { typescript: snippet, javascript: snippet });
  }
  const context = plan.tabs.flatMap(({ contexts }) => contexts).find(({ hidden }) => !hidden);
  const [visible, world] = [
    context?.cases[0],
    context?.world ?? (plan.config.page === undefined ? undefined : { hasPage: true }),
  ];
  if (world?.setup) snippets.set(world.setup.action, exercise.snippets.get(world.setup.action)!);
  const testCase: Case = {
    place: { file: layout.planFile, line: 1, column: 1 },
    action,
    isStatement: false,
    stdin,
    inputFiles: [],
    expected: { files: [] },
    expectsNothing: false,
    // Being strict about output makes the case wait for what timers print.
    config: { ...(visible?.config ?? CASE_DEFAULTS), strictOutput: true, keepArguments: false },
    weight: 0,
  };
  const config = {
    ...plan.config,
    typecheck: plan.config.typecheck === "skip" ? ("skip" as const) : ("warn" as const),
    forbid: [],
    require: [],
  };
  const tabs = [
    { name: "", rules: { forbid: [], require: [] }, contexts: [{ hidden: false, world, cases: [testCase] }] },
  ];
  return {
    ...exercise,
    plan: { ...plan, config, tabs },
    snippets,
    teacherFiles: new Map(),
    names: new Set(),
  };
}

export async function tryOut(
  exercise: Exercise,
  submission: Submission,
  trial: TryOut,
  tools: Tools,
): Promise<TryOutResult> {
  await tools.preparations.checkLibrary(exercise);
  const own = exerciseFor(exercise, trial);
  if (typeof own === "string")
    return { callError: own, hasRun: false, output: "", hints: [], annotations: [] };
  let seen: CaseObservation | undefined;
  const { report } = await gradeSubmission(own, submission, tools, {
    language: trial.language,
    withoutCauses: true,
    visibleFiles: { ...(await tools.preparations.visibleFiles(exercise)), mayLackFiles: false },
    observe: (observation) => (seen = observation),
  });
  const { annotations, status } = report;
  if (!seen || !hasRunCases(status)) return { hasRun: false, output: "", hints: [], annotations };

  const { outcome, loadOutput } = seen;
  const [{ hints, output }] = casesIn(report.tabs) as [ShownCase];
  const hasEnded = outcome.kind === "returned" || (outcome.kind === "exited" && status !== "runtime error");
  return {
    hasRun: true,
    value:
      outcome.kind === "returned" && outcome.value && trial.call.trim() ? show(outcome.value) : undefined,
    output: excerpt(loadOutput, SHOWN_TEXT) + output,
    error: "thrown" in outcome ? thrownText(outcome.thrown) : undefined,
    hints: hasEnded ? [] : hints.map(({ text }) => text),
    annotations,
  };
}
