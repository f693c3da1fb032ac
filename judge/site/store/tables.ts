// Times are milliseconds since 1970, and flags are 0 or 1, so that every database reads them alike.
import type { Kysely } from "kysely";
import type { SourceLanguage } from "../../analysis/source-file.ts";
import type { Language } from "../../messages/catalogue.ts";
import type { Status } from "../../report/status.ts";
import type { Bytes } from "./packing.ts";

export type Flag = 0 | 1;

export interface User {
  /** Random. It stands for the user in other tables and in addresses. */
  key: string;
  /** As the school knows them. */
  id: string;
  /** The id without regard to capitals. */
  login: string;
  name: string;
  email: string | null;
  staff: Flag;
  /** They came through the join link, so they chose their own id and name. */
  joined: Flag;
  /** Staff gave this id, on a class list or by itself. Only then can a school account claim it. */
  listed: Flag;
  /** With `school_subject`, the school account that they first signed in with. */
  school_provider: string | null;
  school_subject: string | null;
  password: string | null;
  /** Locks the drafts that their browser keeps. */
  draft_key: string;
  seen_at: number | null;
}

export interface Credential {
  hash: string;
  user_key: string;
  kind: "link" | "token" | "session";
  created_at: number;
  expires_at: number | null;
}

/** The last good version of an exercise. Only the build that wrote them can read `content` and `face`. */
export interface StoredExercise {
  id: string;
  title: string;
  possible: number;
  version: string;
  build: string;
  content: Bytes;
  face: Bytes;
}

export interface AttemptResult {
  status: Status | null;
  earned: number;
  possible: number;
}

export interface SubmissionRow extends AttemptResult {
  id: string;
  user_key: string;
  exercise: string;
  /** Counts from 1, for each user and exercise. */
  number: number;
  received_at: number;
  size: number;
  language: Language;
  state: "queued" | "running" | "done";
  /** Of the exercise, when this was graded. */
  version: string | null;
}

/** All that was typed in one visit to the editor. */
export interface DraftRow {
  user_key: string;
  exercise: string;
  id: string;
  /** Rises with every change, so that a slow request cannot undo a later one. */
  edit: number;
  typed_at: number;
  language: SourceLanguage;
  text: Bytes;
}

export interface CommentRow {
  id: string;
  submission: string;
  author: string | null;
  file: string;
  /** 0 for a comment on the whole attempt. */
  line: number;
  text: string;
  written_at: number;
  seen: Flag;
}

export interface RegradeItem {
  id: string;
  regrade: string;
  submission: string;
  state: "queued" | "done" | "failed";
  old_status: Status;
  old_earned: number;
  old_possible: number;
  new_status: Status | null;
  new_earned: number;
  new_possible: number;
}

export interface TryOutRow {
  id: string;
  user_key: string;
  exercise: string;
  request: Bytes;
  result: Bytes | null;
  received_at: number;
}

export interface Tables {
  /** `build` is that of the site. It is missing while a new build stores the exercises. */
  settings: { name: "address" | "build" | "join" | "site"; value: string };
  users: User;
  credentials: Credential;
  tries: { key: string; count: number; expires_at: number };
  exercises: StoredExercise;
  submissions: SubmissionRow;
  sources: { submission: string; content: Bytes };
  reports: { submission: string; content: Bytes };
  /** The reports whose causes are still to come. Each report that a submission gets has another `id`. */
  searches: { submission: string; id: string };
  drafts: DraftRow;
  comments: CommentRow;
  adjustments: { user_key: string; exercise: string; points: number; reason: string };
  extensions: { user_key: string; exercise: string; deadline: number };
  regrades: { id: string; exercise: string; started_at: number };
  regrade_items: RegradeItem;
  try_outs: TryOutRow;
  /** Used on PostgreSQL only. */
  workers: { id: string; seen_at: number };
}

export type Database = Kysely<Tables>;
