// All the files of a submission, as they came in.
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { PAGE_FILE, SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import { typedAnswers } from "../../engine/questions/answers.ts";
import { MEGABYTE, decodeText } from "../../files/text.ts";
import { byText } from "../../files/tree.ts";
import { mayHoldAnswers } from "../../hand-in/enclosures.ts";
import { type Item, ZIP_FILE } from "../../hand-in/item.ts";
import type { QuestionForm } from "../../plan/questions.ts";
import type { Report } from "../../report/schema.ts";
import type { EditorFiles } from "../editor-files.ts";
import type { Upload } from "../jobs/tasks.ts";
import type { TypedAnswers } from "../protocol.ts";
import type { Database, SubmissionRow } from "../store/tables.ts";
import { editorFilesOf } from "./editable.ts";
import { gradedWorkOf } from "./gradings.ts";
import { uploadIn } from "./submissions.ts";
import { HAND_IN_BODY_BYTES } from "./upload.ts";

/** Of a zip that is shown file by file. */
const SHOWN = { entries: 5000, megabytes: 4 };

export interface HandedInFile {
  name: string;
  bytes: number;
  /** Undefined for what is no text, or too much to show. */
  text?: string;
  content?: Buffer;
}

export interface SubmittedWork {
  report?: Report;
  visible?: Report;
  /** Those that took part in the grading. */
  files: SourceFile[];
  /** All the others. */
  others: HandedInFile[];
  /** Undefined if it has no code, or is more than the editor can hold. */
  editable?: EditorFiles;
}

function filesIn(upload: Upload): [name: string, content: Buffer][] {
  return Object.entries(upload).map(([name, content]) => [name, Buffer.from(content, "base64")]);
}

export function zipOf(upload: Upload): Promise<Buffer> {
  const zip = new ZipFile();
  // The library takes `C:` for a drive.
  for (const [name, content] of filesIn(upload)) zip.addBuffer(content, name.replace(/^([a-z]):/i, "$1_"));
  zip.end();
  return buffer(zip.outputStream);
}

/** Undefined if it cannot be read. */
async function filesInZip(content: Buffer, room: { bytes: number }): Promise<HandedInFile[] | undefined> {
  const { ZipError, openZip } = await import("../../hand-in/zip.ts");
  try {
    const files: HandedInFile[] = [];
    for (const { name, bytes, flaw, read } of (await openZip(content, SHOWN.entries)).items) {
      const fits = !flaw && bytes <= room.bytes;
      if (fits) room.bytes -= bytes;
      const own = fits ? await read() : undefined;
      files.push({ name, bytes, content: own, text: own && decodeText(own) });
    }
    return files;
  } catch (error) {
    if (error instanceof ZipError) return undefined;
    throw error;
  }
}

/** A zip stands for what it holds, under the names that grading gives those. */
export async function handedInFiles(upload: Upload): Promise<HandedInFile[]> {
  const [all, room] = [filesIn(upload), { bytes: SHOWN.megabytes * MEGABYTE }];
  const files: HandedInFile[] = [];
  for (const [name, content] of all) {
    const inner = ZIP_FILE.test(name) ? await filesInZip(content, room) : undefined;
    if (inner)
      files.push(...inner.map((own) => (all.length > 1 ? { ...own, name: `${name}/${own.name}` } : own)));
    else files.push({ name, bytes: content.length, content, text: decodeText(content) });
  }
  return files.sort((a, b) => byText(a.name, b.name));
}

export async function submittedWorkOf(database: Database, submission: SubmissionRow): Promise<SubmittedWork> {
  const { report, visible, files = [] } = (await gradedWorkOf(database, submission)) ?? {};
  const isGraded = ({ name, text }: HandedInFile): boolean =>
    files.some((own) => own.name === name || (name.endsWith(`/${own.name}`) && own.text === text));
  const all = await handedInFiles(await uploadIn(database, submission.id));
  return {
    report,
    visible,
    files,
    others: all.filter((own) => !isGraded(own)),
    editable: all.some(({ name }) => SOURCE_FILE.test(name) || PAGE_FILE.test(name))
      ? editorFilesOf(all)
      : undefined,
  };
}

/** By question, as the form shows them. */
export function answersIn({ files, others }: SubmittedWork, questions: QuestionForm[]): TypedAnswers {
  // The graded files come first, and among them is the one that the judge took for the answers.
  const text = [...files, ...others].find(({ name }) => mayHoldAnswers(name))?.text;
  return text === undefined ? {} : typedAnswers(questions, text);
}

/** One file, by the name under which it is shown. */
export async function contentOf(upload: Upload, wanted: string): Promise<Buffer | undefined> {
  const all = filesIn(upload);
  const { ZipError, openZip } = await import("../../hand-in/zip.ts");
  for (const [name, content] of all) {
    if (name === wanted) return content;
    if (!ZIP_FILE.test(name)) continue;
    const isWanted = (item: Item): boolean =>
      !item.flaw &&
      item.bytes <= HAND_IN_BODY_BYTES &&
      wanted === (all.length > 1 ? `${name}/${item.name}` : item.name);
    const inner = await openZip(content, SHOWN.entries)
      .then(({ items }) => items.find(isWanted)?.read())
      .catch((error: unknown) => (error instanceof ZipError ? undefined : Promise.reject(error)));
    if (inner) return inner;
  }
  return undefined;
}
