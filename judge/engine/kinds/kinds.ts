// The kinds of work that a plan can ask for, and a grading of all that it does ask for.
import { MESSAGES } from "../../messages/catalogue.ts";
import { hasCodeCases } from "../../plan/questions.ts";
import { levelOf } from "../../sandbox/sandbox.ts";
import { type Grading, gradeSubmission } from "../grade-submission.ts";
import { assemble, codeTabsOf } from "../report/assemble.ts";
import type { GradingJob, WorkKind } from "./kind.ts";
import { QUESTIONS } from "./questions.ts";
import { RUBRIC } from "./rubric.ts";

/** It stands first, and so makes the report that the others add to. */
const CODE: WorkKind = {
  isAskedBy: hasCodeCases,
  grade: ({ exercise, submission, tools, options }) => gradeSubmission(exercise, submission, tools, options),
};

const KINDS = [CODE, QUESTIONS, RUBRIC];

async function blankGrading({ exercise, tools }: GradingJob): Promise<Grading> {
  const tabs = codeTabsOf(exercise.plan, undefined, undefined, MESSAGES.en);
  return { report: assemble(tabs, [], levelOf(await tools.confinement)), files: [], results: [] };
}

export async function gradeAllKinds(job: GradingJob): Promise<Grading> {
  const { exercise, submission, tools, options } = job;
  const asked = KINDS.filter((kind) => kind.isAskedBy(exercise.plan));
  // Code alone need not wait for the sandbox before it is compiled.
  const isCodeAlone = options.codeOnly || asked.every((kind) => kind === CODE);
  if (isCodeAlone) return gradeSubmission(exercise, submission, tools, options);
  let grading = await blankGrading(job);
  for (const kind of asked) grading = await kind.grade(job, grading);
  return grading;
}
