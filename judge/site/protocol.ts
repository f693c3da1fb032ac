// What the editor in the browser and the site tell each other.

import type { SourceLanguage } from "../analysis/source-file.ts";
import type { PagePreview } from "../value/preview.ts";
import type { DraftContent, EditorFiles } from "./editor-files.ts";

/** A remark on a line of the code. */
export interface LineMark {
  file: string;
  line: number;
  column: number;
  severity: "error" | "warning" | "info";
  text: string;
  /** The text quotes code between backticks. */
  isCause?: true;
}

/** By the id of each question. */
export type TypedAnswers = Record<string, string | string[]>;

export interface SittingAnswer {
  isRunning: boolean;
  /** In milliseconds. Absent if it has no end. */
  left?: number;
}

/** Starts the id of a draft in which nothing was typed: an attempt, the starter or another draft, as it was. */
export const COPIED_DRAFT = "000";

export interface DraftBody extends DraftContent {
  exercise: string;
  id: string;
  edit: number;
  /** Milliseconds since it was typed. */
  age: number;
}

export interface EditorWords {
  label: string;
  saved: string;
  saving: string;
  savedHere: string;
  notSaved: string;
  signedOut: string;
  signIn: string;
  sending: string;
  grading: string;
  running: string;
  waitingForNetwork: string;
  replaced: string;
  fromElsewhere: string;
  lookingForCause: string;

  tooLarge: string;
  tooLargeToEdit: string;
  /** Before the number of a line. */
  line: string;
  noErrors: string;
  notChecked: string;
  unused: string;
  hasErrors: string;
  noText: string;
  unfitName: string;
  takenName: string;
  /** Before the name of a file. */
  deleted: string;
  previewIsOld: string;
  previewIsTooLarge: string;
  endlessLoop: string;

  /** For the editor's own panels, by their English text. */
  phrases: Record<string, string>;
}

export interface EditorSetup {
  /** Its key. */
  exercise: string;
  /** The newest that the site has: a draft or an attempt. */
  files?: EditorFiles;
  /** The id of the draft that `files` is. */
  draft?: string;
  /** Milliseconds since `files` was typed.  */
  age?: number;
  hasCode: boolean;
  hasJsx?: boolean;
  /** Errors, completions and types while typing. */
  hasAssist: boolean;

  /** As `files` and `age`, where there are questions. */
  answers?: { text: string; age?: number };
  starters: { language: SourceLanguage; text: string }[];
  /** The files to start from, beside any of `starters`. */
  project?: EditorFiles;
  /** Those that the exercise allows. */
  languages: SourceLanguage[];
  /** The attempt whose feedback is shown first. */
  attempt?: string;
  /** In hex. Only this user's pages get it. */
  draftKey: string;
  storagePrefix: string;
  maxBytes: number;
  words: EditorWords;
}

export interface StandingAnswer {
  /** These two are HTML. */
  facts: string;
  history: string;
  attemptsLeft: string;
}

export interface AttemptAnswer extends StandingAnswer {
  isDone: boolean;
  /** The verdict is there, and its causes may still follow. */
  causesPending: boolean;
  /** HTML. */
  feedback: string;
  /** The verdict and its first cause, for a screen reader. */
  summary: string;
  /** All that was handed in, if the editor can hold it. */
  files?: EditorFiles;
  marks: LineMark[];
}

export interface TrialAnswer {
  isDone: boolean;
  html: string;
  marks: LineMark[];
}

/** In characters. Longer code is checked only when it is run. */
export const MAX_ASSISTED_LENGTH = 50_000;

export interface AssistBody {
  exercise: string;
  files: Record<string, string>;
  /** Without it, the answer has the errors. */
  lookUp?: { kind: "completions" | "type" | "signatures"; file: string; offset: number };
}

export interface AssistAnswer {
  errors?: LineMark[];
  /** The files of code that a grading would leave out. */
  unused?: string[];
  completions?: { name: string; kind: string; rank: number }[];
  types?: string[];
  documentation?: string;
}

/** In characters of JSON, without what is no text. */
export const MAX_PREVIEWED_LENGTH = 300_000;

export interface PreviewBody {
  exercise: string;
  files: Record<string, string>;
  /** The digest of the packages that the browser has already. */
  packages?: string;
}

/** An error says why there is no page. */
export type PreviewAnswer = { page: PagePreview } | { error: LineMark };
