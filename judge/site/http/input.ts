// What a request says, checked before anything uses it.
import * as z from "zod/mini";
import { MEGABYTE } from "../../files/text.ts";
import { MAX_SHEET_BYTES, type SheetFile } from "../../gradebook/sheets/sheet.ts";
import { HttpError } from "../http-error.ts";
import type { SubmittedWork } from "../models/handed-in.ts";
import type { CommentRow } from "../store/tables.ts";
import type { RequestContext } from "./context.ts";

export const SHEET_BODY_BYTES: number = 1.5 * MAX_SHEET_BYTES + MEGABYTE;

function textIn(fields: unknown, name: string): string {
  const value: unknown = fields && Object.hasOwn(fields, name) ? Reflect.get(fields, name) : undefined;
  // A database would cut the text at a NUL, and then find something else.
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : "";
}

/** A part of the path, or else of the query. Empty if it is not there. */
export function parameter({ request }: RequestContext, name: string): string {
  return textIn(request.params, name) || textIn(request.query, name);
}

export function field({ request }: RequestContext, name: string): string {
  return textIn(request.body, name);
}

export function badField(name: string): HttpError {
  return new HttpError(400, (words) => words.badField(name));
}

export function bodyOf<Schema extends z.ZodMiniType>(
  { request }: RequestContext,
  schema: Schema,
): z.infer<Schema> {
  const { data, error } = z.safeParse(schema, request.body);
  if (error) throw badField(error.issues[0]!.path.slice(0, 2).join(".").slice(0, 100) || "body");
  return data;
}

export function secondsToWait(context: RequestContext): number {
  const seconds = Number(parameter(context, "wait"));
  if (seconds >= 0) return seconds;
  throw badField("wait");
}

/** Reads a form with one file. Its other fields can then be read with `field`. */
export async function uploadedSheet({ request }: RequestContext): Promise<SheetFile> {
  const fields = new Map<string, unknown>();
  let sheet: SheetFile | undefined;
  try {
    for await (const part of request.isMultipart()
      ? request.parts({
          limits: {
            files: 1,
            fields: 1000,
            fileSize: MAX_SHEET_BYTES,
            fieldSize: SHEET_BODY_BYTES,
            parts: 1000,
          },
        })
      : []) {
      if (part.type === "file") sheet = { file: part.filename, bytes: await part.toBuffer() };
      else fields.set(part.fieldname, part.value);
    }
  } catch (error) {
    if ((error as { statusCode?: number }).statusCode !== 413) throw badField("body");
    throw new HttpError(413, (words) => words.sheetTooLarge(MAX_SHEET_BYTES / MEGABYTE));
  }
  request.body = Object.fromEntries(fields);
  // A preview sends back the file that it was made from.
  sheet ??= {
    file: textIn(request.body, "sheet-name"),
    bytes: Buffer.from(textIn(request.body, "sheet-base64"), "base64"),
  };
  if (!sheet.file) throw new HttpError(400, (words) => words.noSheet);
  return sheet;
}

/** Some proxies add the port, which is another for each try at a password. */
export function clientAddress({ request }: RequestContext): string {
  return request.ip.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
}

/** The file and line that a form is about. Line 0 is the whole attempt. */
export function lineIn(
  context: RequestContext,
  work: SubmittedWork | undefined,
): Pick<CommentRow, "file" | "line"> {
  const [file, line] = [field(context, "file"), Number(field(context, "line"))];
  const text = [...(work?.files ?? []), ...(work?.others ?? [])].find(({ name }) => name === file)?.text;
  if (line !== 0 && !(Number.isInteger(line) && line > 0 && line <= (text?.split("\n").length ?? 0)))
    throw badField(context.words.work.line);
  return { file: line ? file : "", line };
}
