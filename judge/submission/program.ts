import type { Place } from "../files/input-error.ts";
import type { Outline } from "../value/names.ts";

export type SourceLanguage = "typescript" | "javascript";

/** A submission's text. A file that could not be read as text has none. */
export interface Sources {
  entry: string;
  files: { name: string; text: string | undefined }[];
  /** Packages that the judge itself supplies to a teacher's file. */
  packages?: string[];
}

export type Fault =
  | { code: "syntax" | "unclosed"; detail: string }
  | { code: "foreign-import" | "missing-import"; detail: string }
  | { code: "ambiguous-entry"; detail: string }
  | { code: "no-source" | "not-source" | "not-text" | "link" | "too-large" | "too-complex" | "decorator" };

/** Why a submission cannot run. */
export type Rejection = Fault & Place;

export interface Module {
  name: string;
  format: "module" | "script";
  strict: boolean;
  /** JavaScript. */
  code: string;
  /** Source map mappings back to the student's text, where types were stripped. */
  mappings?: string;
  topLevel: string[];
  /** Pairs of a specifier and the module that it names, for the submission's own files. */
  imports: [string, string][];
}

export interface Program {
  language: SourceLanguage;
  /** The entry comes first. */
  modules: Module[];
  outline: Outline;
}

export type Compilation =
  { program: Program; rejections?: never } | { program?: never; rejections: Rejection[] };

export function languageOf(file: string): SourceLanguage {
  return /ts$/i.test(file) ? "typescript" : "javascript";
}

export function textOf(sources: Sources, name: string): string | undefined {
  return sources.files.find((file) => file.name === name)?.text;
}
