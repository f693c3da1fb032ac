// What the editor in the browser and the site tell each other.

export interface EditorCode {
  text: string;
  language: "typescript" | "javascript";
}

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

export interface DraftContent<Kind = EditorCode["language"] | "answers"> {
  text: string;
  /** For `answers`, the text is `TypedAnswers` in JSON. */
  language: Kind;
}

export interface SittingAnswer {
  isRunning: boolean;
  /** In milliseconds. Absent if it has no end. */
  left?: number;
}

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
  tooLarge: string;
  /** For the editor's own panels, by their English text. */
  phrases: Record<string, string>;
}

export interface EditorSetup {
  /** Its key. */
  exercise: string;
  /** The newest that the site has: a draft, an attempt or the starter. */
  code: EditorCode;
  /** Milliseconds since `code` was typed. Absent for the starter. */
  age?: number;
  hasCode: boolean;
  hasJsx?: boolean;
  /** As `code` and `age`, where there are questions. */
  answers?: { text: string; age?: number };
  starters: EditorCode[];
  /** Those that the exercise allows. */
  languages: EditorCode["language"][];
  /** The attempt whose feedback is shown first. */
  attempt?: string;
  /** In hex. Only this user's pages get it. */
  draftKey: string;
  storagePrefix: string;
  maxBytes: number;
  words: EditorWords;
}

/** Both are HTML. */
export interface StandingAnswer {
  facts: string;
  history: string;
}

export interface AttemptAnswer extends StandingAnswer {
  isDone: boolean;
  /** The verdict is there, and its causes may still follow. */
  causesPending: boolean;
  /** HTML. */
  feedback: string;
  /** The verdict and its first cause, for a screen reader. */
  summary: string;
  /** The file that was graded. */
  code?: EditorCode;
  marks: LineMark[];
}

export interface TrialAnswer {
  isDone: boolean;
  html: string;
  marks: LineMark[];
}

/** Under this name the editor's code is handed in. */
export const fileNameFor = (language: string, hasJsx = false): string =>
  `submission.${language === "javascript" ? "js" : "ts"}${hasJsx ? "x" : ""}`;
