// Records one case, or a call of the student's own, step by step in the sandbox.
import type { SourceFile } from "../../analysis/source-file.ts";
import type { Submission } from "../../hand-in/read.ts";
import { type Language, MESSAGES } from "../../messages/catalogue.ts";
import { STEPPING_WORDS, type SteppingWords } from "../../messages/stepping.ts";
import type { RunTrace, TraceRefusal } from "../../report/trace/trace.ts";
import { CustomChecks } from "../checks/custom-checks.ts";
import { compileForVisible } from "../exercise/compile-submission.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { Grader } from "../grader.ts";
import { type VisibleFiles, withoutFiles } from "../hidden-files/visible-files.ts";
import { reviewRejections } from "../review/review.ts";
import type { RunContext } from "../run/case-runner.ts";
import { tidyTraces } from "../run/stack-traces.ts";
import type { Tools } from "../tools.ts";
import { type TryOut, exerciseFor } from "../try-out.ts";
import { endingOf } from "./ending.ts";
import { type MarkedProgram, markProgram } from "./marked-program.ts";
import { readRecordings } from "./read-recordings.ts";
import { runTraced } from "./run.ts";
import { type TraceScript, traceScriptOf } from "./script.ts";
import { type TraceTarget, targetOf } from "./target.ts";

export interface CaseToTrace {
  /** From 1, in the report's order. */
  case: number;
  language: Language;
  isStaff: boolean;
  /** As an earlier report had it. If the plan now has another case there, that is not traced. */
  input?: string;
}

export type TraceRequest = CaseToTrace | TryOut;
export type TraceResult = RunTrace | TraceRefusal;

function withoutRun(notes: string[]): RunTrace {
  const lists = { files: [], parts: [], steps: [], frames: [], objects: [] };
  return { ...lists, start: 0, cut: false, hasGap: false, hasRun: false, ending: { notes, printed: "" } };
}

async function record(
  wanted: TraceScript,
  { places }: MarkedProgram,
  sources: SourceFile[],
  runContext: RunContext,
  words: SteppingWords,
): Promise<RunTrace> {
  const { script, inputs, testCase, observations } = await runTraced(wanted, runContext);
  const recordings = observations.flatMap((own) => own.recordings ?? []);
  const { printed, ...run } = readRecordings(recordings, places, inputs.length);
  const tidy = (text: string): string => tidyTraces(text, runContext.program);
  const last = observations.at(-1)!;
  // To the sandbox, a run that the tracer stopped has passed its time limit.
  const ending =
    run.cut && last.outcome.kind === "limit" ? { notes: [] } : endingOf(last, testCase, runContext, words);
  const stepped = new Set(run.frames.map(({ file }) => file));
  const isProgram = (index: number): boolean => script.cases[index]!.action.kind === "program";
  return {
    ...run,
    steps: run.steps.map((step) => ({ ...step, printed: tidy(step.printed) })),
    files: sources.flatMap(({ name, text = "" }) => (stepped.has(name) ? { name, text } : [])),
    parts: [
      "",
      ...inputs.map((input, at) => (isProgram(at) ? input.replace("$ submission", words.program) : input)),
    ],
    start: Math.max(
      0,
      run.steps.findIndex(({ part }) => part === run.steps.at(-1)!.part),
    ),
    hasRun: true,
    ending: { ...ending, printed: tidy(printed) },
  };
}

async function traceTarget(
  exercise: Exercise,
  submission: Submission,
  { target, visibleFiles }: { target: TraceTarget; visibleFiles: VisibleFiles },
  request: TraceRequest,
  tools: Tools,
): Promise<TraceResult> {
  const [words, stepping] = [MESSAGES[request.language], STEPPING_WORDS[request.language]];
  const compiled = await compileForVisible(exercise, visibleFiles, submission, tools);
  if (!compiled.program) {
    const { annotations } = reviewRejections(compiled.rejections, words);
    return withoutRun(
      annotations.map(({ file, line, text }) => `${file}, ${words.view.line(line)}: ${text}`),
    );
  }
  const { program, files } = compiled;
  const emitted = await tools.preparations.emittedSnippets(exercise);
  // It never loads, since no case that is graded here has a check.
  const checks = new CustomChecks(exercise, tools);
  const runContext = { exercise, program, visibleFiles, emitted, checks, words, tools };
  const marked = markProgram(program);
  const script = marked && (await traceScriptOf(target, marked, runContext));
  if (!script) return withoutRun([stepping.tooComplex]);
  const input = "input" in request && target.context ? request.input : undefined;
  if (input !== undefined && input !== script.inputs.at(-1)) return { refusal: "changed" };
  return record(script, marked, files, runContext, stepping);
}

/** `shown` gives the part of the exercise whose cases the request counts, where that is not all of it. */
export function traceRun(
  grader: Grader,
  whole: Exercise,
  submission: Submission,
  request: TraceRequest,
  shown = (exercise: Exercise): Exercise => exercise,
): Promise<TraceResult> {
  return grader.lendTools(async (tools) => {
    const listed = await tools.preparations.listed(whole);
    await tools.preparations.checkLibrary(listed);
    const isCase = "case" in request;
    const exercise = isCase ? shown(listed) : exerciseFor(listed, request);
    if (typeof exercise === "string") return { refusal: "unreadable-call", detail: exercise };
    const target = isCase ? targetOf(exercise, request.case, request.isStaff) : targetOf(exercise, 1, false);
    if ("refusal" in target) return target;
    const visibleFiles = target.isHidden
      ? withoutFiles(listed, [])
      : await tools.preparations.visibleFiles(listed);
    return traceTarget(exercise, submission, { target, visibleFiles }, request, tools);
  });
}
