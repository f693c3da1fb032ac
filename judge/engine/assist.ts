// Helps an editor while the student types. None of the code runs, and only what visible cases have is in reach.
import { SOURCE_FILE } from "../analysis/source-file.ts";
import { madeModule } from "../compile/program.ts";
import { type LookUp, type LookedUp, lookUp } from "../compile/tsc/look-up.ts";
import { submissionOf } from "../hand-in/read.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import type { Annotation } from "../report/schema.ts";
import { NODE, PAGE } from "../value/environment.ts";
import { compileForVisible } from "./exercise/compile-submission.ts";
import type { Exercise } from "./exercise/exercise.ts";
import { reviewRejections } from "./review/review.ts";
import { reviewTypes } from "./review/review-code.ts";
import type { Tools } from "./tools.ts";

export interface AssistRequest {
  /** Texts by their names. */
  files: Record<string, string>;
  language: Language;
  /** Without it, the request is for the errors. */
  lookUp?: LookUp;
}

export interface Assistance extends LookedUp {
  errors?: Annotation[];
  /** The files of code that a grading would leave out. */
  unused?: string[];
}

const MAX_ERRORS = 100;

export async function assist(exercise: Exercise, request: AssistRequest, tools: Tools): Promise<Assistance> {
  const visibleFiles = await tools.preparations.visibleFiles(exercise);
  const { library } = visibleFiles;
  if (request.lookUp) {
    const modules = Object.entries(request.files)
      .filter(([name]) => SOURCE_FILE.test(name))
      .map(([name, text]) => ({
        ...madeModule(name, "student", "", []),
        text,
      }));
    return lookUp({ modules, library, environment: library.pageFiles ? PAGE : NODE }, request.lookUp, tools);
  }
  // These are a grading's own steps, so the two cannot disagree.
  const words = MESSAGES[request.language];
  const compiled = await compileForVisible(exercise, visibleFiles, await submissionOf(request.files), tools);
  const { annotations } = compiled.program
    ? await reviewTypes(exercise.plan, compiled.program, tools, words)
    : reviewRejections(compiled.rejections, words);
  const { modules = [], declarations = [] } = compiled.program ?? {};
  const used = compiled.program ? [...modules, ...declarations] : compiled.files;
  const unused = Object.keys(request.files).filter(
    (name) => SOURCE_FILE.test(name) && !used.some((own) => own.name === name),
  );
  return { errors: annotations.slice(0, MAX_ERRORS), unused };
}
