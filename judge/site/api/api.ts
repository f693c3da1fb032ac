import * as z from "zod/mini";
import { LANGUAGES, type Language } from "../../messages/catalogue.ts";
import { studentView } from "../../report/report.ts";
import { invite } from "../auth/invitation.ts";
import { findUser } from "../models/users.ts";
import { isUsable, titleOf } from "../catalogue/catalogue.ts";
import { bodyOf } from "../http/input.ts";
import { type HttpAnswer, type Route, type CourseContext, csvFile } from "../http/route.ts";
import { HttpError } from "../http-error.ts";
import { gradesCsv } from "../models/exports.ts";
import { gradedOf, handIn } from "../models/submissions.ts";
import { UPLOAD_BODY_BYTES, uploadOf } from "../models/upload.ts";
import { awaitedSubmissionOf, usableEntryOf, visibleEntries } from "../policies/submissions.ts";

export const FILES = z.record(z.string(), z.union([z.string(), z.object({ base64: z.string() })]));
const SUBMISSION = z.object({
  exercise: z.string(),
  files: FILES,
  lang: z.optional(z.enum(LANGUAGES)),
  key: z.optional(z.string()),
});
const USER = z.object({ id: z.string(), name: z.optional(z.string()) });

export async function submit(visit: CourseContext, language: Language): Promise<HttpAnswer> {
  const { exercise, files, lang = language, key } = bodyOf(visit, SUBMISSION);
  const entry = usableEntryOf(visit, exercise);
  const id = await handIn(visit.site, {
    user: visit.user,
    entry,
    upload: uploadOf(files),
    language: lang,
    key,
  });
  return { status: 202, json: { id } };
}

async function showSubmission(visit: CourseContext): Promise<HttpAnswer> {
  const { submission, causesPending } = await awaitedSubmissionOf(visit);
  const { id, state } = submission;
  const report = state === "done" ? (await gradedOf(visit.site.database, id))?.report : undefined;
  return {
    json: {
      id,
      state,
      causesPending: report && causesPending,
      report: report && (visit.seesAll ? report : studentView(report)),
    },
  };
}

async function addStudent(visit: CourseContext): Promise<HttpAnswer> {
  const { database, address } = visit.site;
  const given = bodyOf(visit, USER);
  if ((await findUser(database, given.id))?.staff) throw new HttpError(409, (words) => words.isStaff);
  return { json: await invite(database, given, false, address) };
}

export async function downloadGrades({ site }: CourseContext): Promise<HttpAnswer> {
  return csvFile("grades.csv", await gradesCsv(site.database, site.catalogue.entries));
}

export const API_ROUTES: Route[] = [
  {
    method: "GET",
    url: "/api/exercises",
    access: "user",
    answer: async (visit) => ({
      json: visibleEntries(visit)
        .filter(isUsable)
        .map((entry) => ({ id: entry.id, title: titleOf(entry, visit.language) })),
    }),
  },
  {
    method: "POST",
    url: "/api/submissions",
    access: "user",
    bodyLimit: UPLOAD_BODY_BYTES,
    answer: (visit) => submit(visit, "en"),
  },
  { method: "GET", url: "/api/submissions/:id", access: "user", answer: showSubmission },
  { method: "POST", url: "/api/users", access: "staff", answer: addStudent },
  { method: "GET", url: "/api/grades.csv", access: "staff", answer: downloadGrades },
];
