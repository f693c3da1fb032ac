// The files in the editor, as the browser and the site both handle them.
import type { SourceLanguage } from "../analysis/source-file.ts";

/** By their paths, as they are handed in. What is no text, such as an image, is kept as it is. */
export type EditorFiles = Record<string, string | { base64: string }>;

export interface DraftContent<Kind = SourceLanguage | "files" | "answers"> {
  text: string;
  /** For `answers`, the text is `TypedAnswers` in JSON, and for `files` it is `EditorFiles`. */
  language: Kind;
}

/** For all files together, as a draft. */
export const MAX_EDITOR_BYTES: number = 1024 * 1024;

/** The name of the one file of an exercise that has no project. */
export const fileNameFor = (language: string, hasJsx = false): string =>
  `submission.${language === "javascript" ? "js" : "ts"}${hasJsx ? "x" : ""}`;

export function textsIn(files: EditorFiles, named: RegExp = /./): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).filter(
      (own): own is [string, string] => typeof own[1] === "string" && named.test(own[0]),
    ),
  );
}

export function draftOf(files: EditorFiles, hasJsx?: boolean): DraftContent<SourceLanguage | "files"> {
  for (const language of ["typescript", "javascript"] as const) {
    const text = files[fileNameFor(language, hasJsx)];
    if (typeof text === "string" && Object.keys(files).length === 1) return { language, text };
  }
  return { language: "files", text: JSON.stringify(files) };
}

export function filesInDraft({ language, text }: DraftContent, hasJsx?: boolean): EditorFiles {
  return language === "files" ? JSON.parse(text) : { [fileNameFor(language, hasJsx)]: text };
}

export function fitsInEditor(files: EditorFiles): boolean {
  return new Blob([JSON.stringify(files)]).size <= MAX_EDITOR_BYTES;
}

/** The editor ends each line in one way. */
export function areSameFiles(a: EditorFiles, b: EditorFiles): boolean {
  const plain = (own?: EditorFiles[string]): string | undefined =>
    typeof own === "string" ? own.replace(/\r\n?/g, "\n") : own?.base64;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => plain(a[name]) === plain(b[name]));
}

/** Grading may know a file by the end of its path. */
export function fileCalled(name: string, files: EditorFiles): string | undefined {
  return Object.hasOwn(files, name) ? name : Object.keys(files).find((own) => own.endsWith(`/${name}`));
}
