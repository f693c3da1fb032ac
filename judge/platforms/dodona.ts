import * as z from "zod/mini";
import { type Exercise, withConfig } from "../engine/exercise/exercise.ts";
import { readExercise } from "../engine/exercise/read.ts";
import type { Grading } from "../engine/grade-submission.ts";
import { type Grader, withGrader } from "../engine/grader.ts";
import { internalErrorReport } from "../engine/report/assemble.ts";
import { InputError } from "../files/input-error.ts";
import { MEGABYTE } from "../files/text.ts";
import { readSubmission } from "../hand-in/read.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { suiteIn } from "../plan/layout.ts";
import { ANSWERS_FILE, hasCodeCases, questionsOf } from "../plan/questions.ts";
import { now } from "../processes/clock.ts";
import type { Report } from "../report/schema.ts";
import { renderDodona } from "./dodona-output.ts";

/** What the judge and Node need of the container's memory, beside the submission's share. */
const OWN_MEGABYTES = 220;
const LEAST_MEGABYTES = 16;
/** Node fires a timer at once if it is set for longer than this. */
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

const requestSchema = z.object({
  resources: z.string(),
  source: z.string(),
  workdir: z.string(),
  test_suite: z.nullish(z.string()),
  plan_name: z.nullish(z.string()),
  programming_language: z.nullish(z.string()),
  natural_language: z.nullish(z.string()),
  time_limit: z.nullish(z.coerce.number()),
  memory_limit: z.nullish(z.coerce.number()),
});

type Request = z.infer<typeof requestSchema>;

type Graded = Pick<Grading, "report" | "files">;

function exerciseFor({ resources, workdir, test_suite, plan_name, memory_limit }: Request): Exercise {
  const exercise = readExercise({
    folder: resources,
    workdir,
    planFile: suiteIn(resources, test_suite ?? plan_name ?? undefined),
  });
  // The kernel would end the whole container, and the results with it.
  const available = Math.floor((memory_limit ?? Infinity) / MEGABYTE) - OWN_MEGABYTES;
  return withConfig(exercise, {
    memoryLimit: Math.max(LEAST_MEGABYTES, Math.min(exercise.plan.config.memoryLimit, available)),
  });
}

/** Dodona hands in one text, which is either code or answers. */
function nameOfSource({ plan, layout }: Exercise, nameOfCode: string): string {
  if (questionsOf(plan).length === 0) return nameOfCode;
  if (!hasCodeCases(plan)) return ANSWERS_FILE;
  throw new InputError(
    { file: layout.planFile },
    "Dodona hands in one file, so an exercise there cannot have both code and questions. Make two exercises of it",
  );
}

async function gradeRequest(request: Request, language: Language, grader: Grader): Promise<Graded> {
  // Dodona's clock started with the container. The cases end well before it, and everything else soon after.
  const limit = 1000 * (request.time_limit ?? 42);
  const margin = Math.min(0.4 * limit, Math.max(2000, 0.1 * limit));
  const name = /^(javascript|js|node)/i.test(request.programming_language ?? "")
    ? "submission.js"
    : "submission.ts";
  const grade = async (): Promise<Graded> => {
    const exercise = exerciseFor(request);
    const submission = await readSubmission(request.source, nameOfSource(exercise, name));
    return grader.grade(exercise, submission, { language, deadline: limit - margin });
  };
  const tooLate = new Promise<Graded>((resolve) => {
    const blank = internalErrorReport("", undefined, "node", MESSAGES[language]);
    const report: Report = { ...blank, status: "time limit exceeded", messages: [] };
    setTimeout(
      () => resolve({ report, files: [] }),
      Math.min(limit - margin / 2 - now(), MAX_TIMER_MILLISECONDS),
    ).unref();
  });
  return Promise.race([grade(), tooLate]);
}

/** From Dodona's request to the commands that answer it. Whatever goes wrong, the judgement is closed. */
export async function answerDodona(input: string): Promise<string> {
  let language: Language = "en";
  try {
    const request = requestSchema.parse(JSON.parse(input));
    if (request.natural_language === "nl") language = "nl";
    const { report, files } = await withGrader({}, (grader) => gradeRequest(request, language, grader));
    return renderDodona(report, MESSAGES[language], files);
  } catch (error) {
    return renderDodona(
      internalErrorReport(error, undefined, "node", MESSAGES[language]),
      MESSAGES[language],
    );
  }
}
