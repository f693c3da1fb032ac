import type { SourceFile, SourceLanguage } from "../analysis/source-file.ts";
import type { Place } from "../files/input-error.ts";
import type { Environment, PageFiles } from "../value/environment.ts";
import type { Outline } from "../value/names.ts";
import type { Reach } from "../value/reach.ts";
import type { Library } from "./library.ts";

export interface Sources {
  entry: string;
  files: SourceFile[];
  /** Files that a suite loads, though the entry may not reach them. With these, each module keeps its exports. */
  roots?: string[];
  /** Packages that the judge itself supplies to a teacher's file. */
  packages?: string[];
}

export type Fault =
  | { code: "syntax" | "unclosed"; detail: string }
  | { code: "foreign-import" | "missing-import" | "unlisted-package" | "unusable-package"; detail: string }
  | { code: "ambiguous-entry" | "escaping-archive" | "other-archive" | "no-page"; detail: string }
  | { code: "broken-archive" | "locked-archive" | "large-archive" }
  | {
      code:
        | "no-source"
        | "not-source"
        | "not-text"
        | "link"
        | "too-large"
        | "too-complex"
        | "decorator"
        | "needs-react";
    };

/** Why a submission cannot run. */
export type Rejection = Fault & Place;

/** Something that the type checker or the linter says of a place in the code. */
export interface PlacedText extends Required<Place> {
  text: string;
}

/** A comment that speaks to the type checker. */
export interface Directive {
  start: number;
  end: number;
  /** It hides the errors of one line, as against switching the check off or widening it. */
  isForOneLine: boolean;
}

export interface Import {
  specifier: string;
  target: string;
  isRequired: boolean;
}

export interface Module {
  /** Only the student's are relative: see `value/given.ts`. */
  name: string;
  /** `student` is whoever wrote the entry, so also the teacher for a reference or a check. */
  owner: "student" | "teacher" | "package";
  /** As it was written. */
  text: string;
  /** JavaScript. */
  code: string;
  /** Source map mappings from `code` back to `text`, for TypeScript. */
  mappings?: string;
  format: "module" | "script";
  strict: boolean;
  topLevel: string[];
  /** The same, with its interfaces and other types. */
  topLevelWithTypes: string[];
  /** The other modules that it imports. */
  imports: Import[];
  importsNode: boolean;
  /** It exports a name that it may have imported, so emitting must know whether that is a type. */
  exportsByName: boolean;
  hasDefaultExport: boolean;
  hasJsx?: boolean;
  /** It has no import or export, so the checker may take its declarations as global. */
  isGlobal: boolean;
  directives: Directive[];
}

/** Code that is ready to run, with all that its syntax tree says about it. */
export interface Program {
  language: SourceLanguage;
  /** The entry comes first. */
  modules: Module[];
  /** The student's `.d.ts` files that nothing imports. Only the type checker reads them. */
  declarations?: SourceFile[];
  outline: Outline;
  reach: Reach;
  environment: Environment;
  page?: PageFiles;
  /** All that it could have imported. */
  library: Library;
}

export function studentModules({ modules }: Pick<Program, "modules">): Module[] {
  return modules.filter(({ owner }) => owner === "student");
}

/** A script that the judge wrote, which has no text of anyone's. */
export function madeModule(name: string, owner: Module["owner"], code: string, imports: Import[]): Module {
  const facts = {
    topLevel: [],
    topLevelWithTypes: [],
    importsNode: false,
    exportsByName: false,
    hasDefaultExport: false,
    isGlobal: false,
    directives: [],
  };
  return { name, owner, text: "", code, format: "script", strict: false, imports, ...facts };
}

export function textOf(sources: Sources, name: string): string | undefined {
  return sources.files.find((file) => file.name === name)?.text;
}
