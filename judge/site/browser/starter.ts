// The files that a student starts from, and the language of those that have one file of code.
import {
  DECLARATION_FILE,
  PAGE_FILE,
  SOURCE_FILE,
  type SourceLanguage,
  languageOf,
} from "../../analysis/source-file.ts";
import { type EditorFiles, fileNameFor } from "../editor-files.ts";
import type { EditorSetup } from "../protocol.ts";
import { withoutTypes } from "./without-types.ts";

function onlyCodeIn(files: EditorFiles): string | undefined {
  const [name, other] = Object.keys(files).filter((own) => SOURCE_FILE.test(own));
  return name === undefined || other !== undefined || DECLARATION_FILE.test(name) ? undefined : name;
}

/** Undefined for a project, where each file's name says it. */
export function languageIn(files: EditorFiles): SourceLanguage | undefined {
  const name = onlyCodeIn(files);
  return name === undefined ? undefined : languageOf(name);
}

export const withFileRenamed = (files: EditorFiles, from: string, to: string): EditorFiles =>
  Object.fromEntries(Object.entries(files).map(([name, own]) => [name === from ? to : name, own]));

/** Only the name of the file changes. */
export function inLanguage(files: EditorFiles, language: SourceLanguage): EditorFiles {
  const name = onlyCodeIn(files);
  if (name === undefined || languageOf(name) === language) return files;
  return withFileRenamed(files, name, name.replace(/[jt](?=sx?$)/i, language === "typescript" ? "t" : "j"));
}

export function starterIn(
  { starters, project, hasJsx, languages }: EditorSetup,
  wanted?: SourceLanguage,
): EditorFiles {
  const starter = starters.find(({ language }) => language === wanted) ?? starters[0];
  const isWhole =
    !starter && Object.keys(project ?? {}).some((own) => SOURCE_FILE.test(own) || PAGE_FILE.test(own));
  const files: EditorFiles = {
    ...(!isWhole && { [fileNameFor(starter?.language ?? languages[0]!, hasJsx)]: starter?.text ?? "" }),
    ...project,
  };
  const [name, written] = [onlyCodeIn(files), languageIn(files)];
  const language = wanted ?? (written && languages.includes(written) ? written : languages[0]!);
  const text = name && files[name];
  if (typeof text === "string" && written === "typescript" && language !== written)
    files[name!] = withoutTypes(text);
  return inLanguage(files, language);
}
