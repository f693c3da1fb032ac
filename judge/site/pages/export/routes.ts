// The marks, on their way to the school's gradebook.
import { InputError } from "../../../files/input-error.ts";
import { readNumber } from "../../../gradebook/sheets/numbers.ts";
import { downloadGrades } from "../../api/marks.ts";
import { HttpError } from "../../http-error.ts";
import type { CourseContext } from "../../http/context.ts";
import { SHEET_BODY_BYTES, badField, field, uploadedSheet } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { queueNotes } from "../../layout/queue-notes.ts";
import { exercisesIn } from "../../layout/scope.ts";
import { hasOpened } from "../../models/exercises.ts";
import { filledGradebook } from "../../models/exports.ts";
import { classOf } from "../../policies/people.ts";
import { exportPage, gradebookPage } from "./page.ts";

async function showExports(context: CourseContext): Promise<HttpAnswer> {
  const { members, groups } = await classOf(context);
  return { page: exportPage(context, groups, await queueNotes(context, members)) };
}

async function fillSheet(context: CourseContext): Promise<HttpAnswer> {
  const sheet = await uploadedSheet(context);
  const { marks } = context.words;
  const { title, exercises } = exercisesIn(context, field(context, "scope"));
  if (!exercises.some(hasOpened)) throw new HttpError(400, (words) => words.nothingOpen);
  const scale = field(context, "out-of").trim();
  const outOf = scale ? (readNumber(scale) ?? 0) : undefined;
  if (outOf !== undefined && outOf <= 0) throw badField(marks.outOf);
  // The messages name the command's flags, which are fields of the form here.
  const reworded = (text: string): string =>
    text.replaceAll("--column", `“${marks.column}”`).replaceAll("--out-of", `“${marks.outOf}”`);
  const options = { title, outOf, column: field(context, "column").trim() || undefined };
  const { students } = await classOf(context);
  const filled = await filledGradebook(context.site, { students, exercises }, sheet, options).catch(
    (error: unknown) => {
      throw error instanceof InputError ? new InputError(error.place, reworded(error.reason)) : error;
    },
  );
  return { page: gradebookPage(context, { ...filled, warnings: filled.warnings.map(reworded) }) };
}

export const EXPORT_ROUTES: Route[] = [
  route("GET /staff/marks", "staff", showExports),
  route("GET /staff/grades.csv", "staff", downloadGrades),
  route("POST /staff/gradebook", "staff", fillSheet, {
    bodyLimit: SHEET_BODY_BYTES,
    worksWhenArchived: true,
  }),
];
