// What the grading process can be asked. All of it reads or runs students' code, or would hold up the site.
import { type SourceFile, languageOf } from "../../analysis/source-file.ts";
import type { Sources } from "../../compile/program.ts";
import type { AssistRequest } from "../../engine/assist.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { mayHaveCauses } from "../../engine/grade-submission.ts";
import { Grader, levelAfterFault } from "../../engine/grader.ts";
import { internalErrorReport } from "../../engine/report/assemble.ts";
import { type TraceRequest, traceRun } from "../../engine/trace/trace.ts";
import type { TryOut } from "../../engine/try-out.ts";
import type { PreviewRequest } from "../../engine/web/preview.ts";
import {
  type GradebookMark,
  type GradebookOptions,
  fillGradebook,
} from "../../gradebook/sheets/gradebook.ts";
import type { SheetFile } from "../../gradebook/sheets/sheet.ts";
import { submissionOf } from "../../hand-in/read.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import type { Language } from "../../messages/language.ts";
import { hasCodeCases } from "../../plan/questions.ts";
import type { Report } from "../../report/schema.ts";
import type { Status } from "../../report/status.ts";
import { type ComparedSubmission, findSimilar } from "../../similarity/find.ts";
import { visiblePartOf, visibleReport } from "./visible-part.ts";

/** A hand-in's files by name, in base64. */
export type Upload = Record<string, string>;

export interface GradedWork {
  /** The staff view. */
  report: Report;
  /** Of an attempt at an exam: the report on the visible cases of code alone. */
  visible?: Report;
  files: SourceFile[];
}

export interface GradedVerdict extends GradedWork {
  mayHaveCauses: boolean;
}

export interface StoredExercise extends Exercise {
  references: Sources[];
}

interface Setting {
  grader: Grader;
  exercise: StoredExercise;
}

const handInOf = (upload: Upload): ReturnType<typeof submissionOf> =>
  submissionOf(
    Object.fromEntries(Object.entries(upload).map(([name, bytes]) => [name, Buffer.from(bytes, "base64")])),
  );

export const TASKS = {
  level: ({ grader }: Setting) => grader.level(),
  list: ({ grader, exercise }: Setting) => grader.list(exercise),
  check: ({ grader, exercise }: Setting) => grader.check(exercise),
  similar: (_: Setting, works: ComparedSubmission[], starters: string[], only?: string[]) =>
    findSimilar(works, starters, only),
  gradebook: (_: Setting, sheet: SheetFile, marks: GradebookMark[], options: GradebookOptions) =>
    fillGradebook(sheet, marks, options),
  /** The verdict on a reference that its own plan does not accept. */
  async referenceFault({ grader, exercise }: Setting): Promise<Status | undefined> {
    if (!hasCodeCases(exercise.plan)) return undefined;
    for (const reference of exercise.references.filter(({ entry }) =>
      exercise.plan.config.languages.includes(languageOf(entry)),
    )) {
      const grading = await grader
        .grade(exercise, reference, { withoutCauses: true, codeOnly: true })
        .catch(() => undefined);
      if (!grading?.report.accepted) return grading?.report.status ?? "internal error";
    }
    return undefined;
  },
  assist: ({ grader, exercise }: Setting, request: AssistRequest) => grader.assist(exercise, request),
  preview: ({ grader, exercise }: Setting, request: PreviewRequest) => grader.preview(exercise, request),
  tryOut: async ({ grader, exercise }: Setting, upload: Upload, trial: TryOut) =>
    grader.tryOut(exercise, await handInOf(upload), trial),
  /** At an exam, a student's report counts only the visible cases. */
  trace: async ({ grader, exercise }: Setting, upload: Upload, request: TraceRequest, isAtExam: boolean) =>
    traceRun(grader, exercise, await handInOf(upload), request, isAtExam ? visiblePartOf : undefined),
  async grade(
    { grader, exercise }: Setting,
    upload: Upload,
    language: Language,
    isAtExam: boolean,
  ): Promise<GradedVerdict> {
    try {
      const handIn = await handInOf(upload);
      const { report, files } = await grader.grade(exercise, handIn, {
        language,
        withoutCauses: true,
      });
      const visible = isAtExam ? await visibleReport(grader, exercise, handIn, report, language) : undefined;
      return { report, visible, files, mayHaveCauses: mayHaveCauses(exercise, report) };
    } catch (fault) {
      return {
        report: internalErrorReport(fault, exercise, await levelAfterFault(grader), MESSAGES[language]),
        files: [],
        mayHaveCauses: false,
      };
    }
  },
  diagnose: async ({ grader, exercise }: Setting, upload: Upload, report: Report, language: Language) =>
    grader.diagnose(exercise, await handInOf(upload), report, language),
};

export type TaskName = keyof typeof TASKS;
export type ArgumentsOf<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface TaskCall {
  number: number;
  task: TaskName;
  exercise?: string;
  /** The exercise itself, when the process does not have this version yet. */
  content?: Uint8Array;
  arguments: unknown[];
}

export type TaskMessage =
  | { warning: string }
  | { number: number; result: unknown }
  | { number: number; failure: { reason: string; place?: { file: string; line?: number; column?: number } } };
