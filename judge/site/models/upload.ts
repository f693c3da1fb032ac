import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { MEGABYTE } from "../../files/text.ts";
import { ZIP_FILE } from "../../hand-in/item.ts";
import { isPlainPath } from "../../hand-in/read.ts";
import { excerpt } from "../../value/show.ts";
import { HttpError } from "../http-error.ts";
import type { Upload } from "../jobs/tasks.ts";

export const UPLOAD_LIMITS = { megabytes: 1, files: 200 } as const;
/** JSON can take six bytes for one. */
export const UPLOAD_BODY_BYTES: number = 7 * UPLOAD_LIMITS.megabytes * MEGABYTE;

export function tooLarge(): HttpError {
  return new HttpError(413, (words) => words.tooLarge(UPLOAD_LIMITS.megabytes, UPLOAD_LIMITS.files));
}

export function sizeOf(upload: Upload): number {
  return Object.values(upload).reduce((sum, content) => sum + Buffer.byteLength(content, "base64"), 0);
}

/** Checks only names and sizes. What the files hold is for the grading process to find out. */
export function uploadOf(files: Record<string, string | { base64: string }>): Upload {
  const names = Object.keys(files);
  if (names.length > UPLOAD_LIMITS.files) throw tooLarge();
  const unfit = names.find((name) => !isPlainPath(name) || /\p{Cs}/u.test(name));
  if (unfit !== undefined)
    throw new HttpError(400, (words) => words.unfitPath(JSON.stringify(excerpt(unfit, 100))));
  if (!names.some((name) => SOURCE_FILE.test(name) || ZIP_FILE.test(name)))
    throw new HttpError(400, (words) => words.noSource);
  const upload = Object.fromEntries(
    Object.entries(files).map(([name, own]) => [
      name,
      (typeof own === "string" ? Buffer.from(own) : Buffer.from(own.base64, "base64")).toString("base64"),
    ]),
  );
  if (sizeOf(upload) > UPLOAD_LIMITS.megabytes * MEGABYTE) throw tooLarge();
  return upload;
}
