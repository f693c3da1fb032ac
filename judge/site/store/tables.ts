// Times are milliseconds since 1970, and flags are 0 or 1, so that every database reads them alike.
import type { Kysely } from "kysely";
import type { SourceLanguage } from "../../analysis/source-file.ts";
import type { Mark } from "../../gradebook/marks.ts";
import type { Language } from "../../messages/language.ts";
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
  /** They become a teacher of every course that the site gets. */
  teaches_all: Flag;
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

/** What else a class list has called someone, beside their id and e-mail address. */
export interface IdentifierRow {
  user_key: string;
  kind: "number" | "userName" | "email" | "canvas";
  value: string;
}

/** One edition of a course, as it last worked. */
export interface CourseRow {
  key: string;
  /** Empty in data of 0.2.0, until the site starts on it. */
  id: string;
  /** The id is from `course.yaml`, and not the folder's name. */
  has_own_id: Flag;
  has_file: Flag;
  folder: string;
  /** Its place in the last `judge serve`. */
  position: number | null;
  title: string;
  timezone: string;
  join_hash: string | null;
  /** The course that took its place. It is then only read. */
  next_edition: string | null;
  /** The id in the folder, while a teacher has not said what that means. */
  proposed_id: string | null;
  /** These two are JSON. */
  problem: string | null;
  warnings: string;
  /** Rises with every change to it or its exercises, so that other sites on the database notice. */
  revision: number;
}

export type CourseRole = "student" | "assistant" | "teacher";

export interface MembershipRow {
  course: string;
  user_key: string;
  role: CourseRole;
  /** A list, in JSON. */
  groups: string;
  active_at: number | null;
}

/**
 * Only `listed` and `left` count. `gone` left without work, and `unlisted` left under 0.2.0,
 * which took it out of the totals.
 */
export type ExerciseState = "listed" | "left" | "unlisted" | "retired" | "gone";

export interface ExerciseRow {
  /** It stays when the exercise moves. Other tables call it `exercise`. */
  key: string;
  course: string;
  path: string;
  state: ExerciseState;
  position: number;
  /** `SiteSeries`, in JSON. */
  series: string;
  /** From `course.yaml`. Without it, the exercise is worth `counted_points`. */
  points: number | null;
  plan_points: number;
  /** The plan's points at the first attempt or the last regrade. */
  counted_points: number;
  /** As the two above, for what staff give points for. `ManualItem[]`, in JSON. */
  plan_items: string;
  counted_items: string;
  released_at: number | null;
  /** Of an exam, for everyone. */
  extra_minutes: number;
  /** Of the plan's text, by which a moved exercise is known. */
  plan_hash: string | null;
  /** Changes with all that can change a verdict, and not with the statement. */
  version: string;
  /** Only this build can grade the stored content. */
  build: string;
  /** These two change with `exercise_contents`. Empty while there is none. */
  stamp: string;
  student_stamp: string;
  /** These three are JSON. */
  titles: string;
  problem: string | null;
  warnings: string;
  /** The stamp with which the reference was last graded, and its verdict if that was not `correct`. */
  reference_stamp: string;
  reference_fault: Status | null;
  /** A `MarkCause` in JSON, while not all of the exercise's marks have followed it. */
  pending_cause: string | null;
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
  /** The one that counts. The result and the version are copied from it. */
  grading: string | null;
  /** It could not be read, so it costs no attempt. */
  is_free: Flag;
  /** A `draft` was handed in for the student when their sitting ended. `practice` follows the release of an exam. */
  kind: "plain" | "sitting" | "draft" | "practice";
}

/** These are only ever added. */
export interface GradingRow {
  id: string;
  submission: string;
  graded_at: number;
  regrade: string | null;
  version: string | null;
  status: Status;
  earned: number;
  possible: number;
  may_have_causes: Flag;
  content: Bytes;
}

export interface MarkOwner {
  user_key: string;
  exercise: string;
}

/** Without a row, a student has 0 and has not started. */
export interface MarkRow extends MarkOwner {
  /** As in its last entry. Null until the exercise's pending cause has reached it. */
  points: number | null;
  possible: number;
  status: Mark["status"];
  /** An attempt without a verdict could still change it. */
  is_blank: Flag;
  is_adjusted: Flag;
  needs_marker: Flag;
  /** They handed in again after they were marked. */
  has_later: Flag;
  /** Also if that was late. */
  is_solved: Flag;
  attempts: number;
  attempts_used: number;
  counted: string | null;
}

/** These are only ever added. */
export interface MarkEntryRow extends MarkOwner {
  id: string;
  number: number;
  made_at: number;
  author: string | null;
  /** It outlasts the author's account. */
  author_id: string | null;
  regrade: string | null;
  /** `MarkReason`, in JSON. */
  reason: string;
  points: number;
  possible: number;
}

export interface SetMarkRow extends MarkOwner {
  points: number;
  /** What the exercise was worth then. */
  possible: number;
  reason: string;
}

export interface ExtensionRow extends MarkOwner {
  /** 0 if it gives only attempts. */
  deadline: number;
  attempts: number;
  minutes: number;
}

export interface RubricRow extends MarkOwner {
  /** The attempt that was marked. */
  submission: string;
  /** The marker knew of the attempts up to this number. */
  attempts_seen: number;
  /** JSON. */
  given: string;
}

export interface MarkQuestionRow extends MarkOwner, Pick<CommentRow, "file" | "line" | "text"> {
  submission: string | null;
  asked_at: number;
  answer: string | null;
  answered_by: string | null;
}

/** Each exercise of a sitting has the same row. */
export interface SittingRow extends MarkOwner {
  started_at: number;
  ended_at: number | null;
  ended_by: "clock" | "student" | "staff" | null;
  /** The hash of the only session or token that works. Null while it is being moved. */
  holder: string | null;
  other_tries: number;
  other_address: string | null;
}

export interface RegradeRow {
  id: string;
  exercise: string;
  started_at: number;
  author: string | null;
  version: string;
  state: "open" | "applied" | "discarded";
  /** It counts as soon as it is done, without a preview. */
  is_automatic: Flag;
}

/** All that was typed in one visit to the editor. */
export interface DraftRow {
  user_key: string;
  exercise: string;
  id: string;
  /** Rises with every change, so that a slow request cannot undo a later one. */
  edit: number;
  typed_at: number;
  /** `answers` is what they typed in the form with the questions, and `files` a project. Both are JSON. */
  language: SourceLanguage | "files" | "answers";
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
  /** The student reads it only after the release. */
  is_held: Flag;
  /** Of a comment to everyone on a card: what all its copies share, and the mistake that put this attempt there. */
  sending: string | null;
  mistake: string | null;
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
  settings: { name: "address" | "build" | "site"; value: string };
  users: User;
  credentials: Credential;
  tries: { key: string; count: number; expires_at: number };
  identifiers: IdentifierRow;
  courses: CourseRow;
  memberships: MembershipRow;
  exercises: ExerciseRow;
  exercise_contents: { exercise: string; content: Bytes; student_content: Bytes };
  exercise_media: { exercise: string; name: string; type: string; content: Bytes };
  submissions: SubmissionRow;
  sources: { submission: string; content: Bytes };
  gradings: GradingRow;
  /** The gradings whose causes are still to come. `id` is the grading's. */
  diagnosis_jobs: { submission: string; id: string };
  drafts: DraftRow;
  comments: CommentRow;
  adjustments: SetMarkRow;
  extensions: ExtensionRow;
  marks: MarkRow;
  mark_entries: MarkEntryRow;
  rubric_marks: RubricRow;
  marking_claims: MarkOwner & { marker: string; opened_at: number };
  mark_questions: MarkQuestionRow;
  sittings: SittingRow;
  regrades: RegradeRow;
  regrade_items: RegradeItem;
  try_outs: TryOutRow;
  /** Used on PostgreSQL only. */
  workers: { id: string; seen_at: number };
}

export type Database = Kysely<Tables>;
