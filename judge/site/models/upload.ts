import { PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { MEGABYTE } from "../../files/text.ts";
import { MAX_HAND_IN_MEGABYTES, isNamedAnswers } from "../../hand-in/enclosures.ts";
import { ZIP_FILE } from "../../hand-in/item.ts";
import { isPlainPath } from "../../hand-in/read.ts";
import { excerpt } from "../../value/show.ts";
import type { EditorFiles } from "../editor-files.ts";
import { HttpError } from "../http-error.ts";
import type { Upload } from "../jobs/tasks.ts";

/** A plan with a rubric takes files of any kind, and more of them. */
export const UPLOAD_LIMITS = {
  megabytes: 1,
  megabytesWithRubric: MAX_HAND_IN_MEGABYTES,
  files: 200,
} as const;
/** JSON can take six bytes for one of text. */
export const UPLOAD_BODY_BYTES: number = 7 * UPLOAD_LIMITS.megabytes * MEGABYTE;
export const HAND_IN_BODY_BYTES: number = 1.5 * UPLOAD_LIMITS.megabytesWithRubric * MEGABYTE;

/** What an exercise takes. */
export interface HandInKinds {
  code: boolean;
  answers: boolean;
  anyFiles: boolean;
  /** HTML and CSS. */
  page?: boolean;
  jsx?: boolean;
}

export const CODE_ONLY: HandInKinds = { code: true, answers: false, anyFiles: false, page: true };

export const megabytesFor = ({ anyFiles }: HandInKinds): number =>
  anyFiles ? UPLOAD_LIMITS.megabytesWithRubric : UPLOAD_LIMITS.megabytes;

export function tooLarge(megabytes: number = UPLOAD_LIMITS.megabytes): HttpError {
  return new HttpError(413, (words) => words.tooLarge(megabytes, UPLOAD_LIMITS.files));
}

export function sizeOf(upload: Upload): number {
  return Object.values(upload).reduce((sum, content) => sum + Buffer.byteLength(content, "base64"), 0);
}

export function inBase64(files: EditorFiles): Upload {
  return Object.fromEntries(
    Object.entries(files).map(([name, own]) => [
      name,
      (typeof own === "string" ? Buffer.from(own) : Buffer.from(own.base64, "base64")).toString("base64"),
    ]),
  );
}

export function refuseUnfitNames(names: string[], megabytes?: number): void {
  if (names.length > UPLOAD_LIMITS.files) throw tooLarge(megabytes);
  const unfit = names.find((name) => !isPlainPath(name) || /\p{Cs}/u.test(name));
  if (unfit !== undefined)
    throw new HttpError(400, (words) => words.unfitPath(JSON.stringify(excerpt(unfit, 100))));
}

/** Checks only names and sizes. What the files hold is for the grading process to find out. */
export function uploadOf(files: EditorFiles, kinds: HandInKinds): Upload {
  const names = Object.keys(files);
  refuseUnfitNames(names, megabytesFor(kinds));
  const isTaken = (name: string): boolean =>
    kinds.anyFiles ||
    ZIP_FILE.test(name) ||
    (kinds.code && SOURCE_FILE.test(name)) ||
    (kinds.page === true && PAGE_FILE.test(name)) ||
    (kinds.answers && isNamedAnswers(name));
  if (!names.some(isTaken))
    throw new HttpError(400, (words) =>
      kinds.anyFiles ? words.noFiles : kinds.code ? words.noSource : words.noAnswers,
    );
  const upload = inBase64(files);
  if (sizeOf(upload) > megabytesFor(kinds) * MEGABYTE) throw tooLarge(megabytesFor(kinds));
  return upload;
}
