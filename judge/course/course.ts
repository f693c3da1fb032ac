import type { Place } from "../files/input-error.ts";

export interface CourseExercise {
  /** Its path in the course, with forward slashes and in Unicode's composed form (NFC). */
  id: string;
  /** Its folder, as the disk spells it. */
  location: string;
  /** What it is worth in the course. Without this, the plan's own points count. */
  points?: number;
}

/** Work up to `until` earns `credit` percent. */
export interface LateStep {
  until: Date;
  credit: number;
}

export interface ExamRules {
  minutes?: number;
  code?: string;
}

export interface Series {
  title: string;
  opens?: Date;
  /** The last moment at which work still counts. */
  deadline?: Date;
  attempts?: number;
  late?: LateStep[];
  exam?: ExamRules;
  /** Which attempt. By default the best, or the last in an exam and where staff give points. */
  counts?: "best" | "last"; /** Set where the editor must not help. */
  assist?: false;

  exercises: CourseExercise[];
}

export interface Course {
  folder: string;
  /** Only if its file gives one. */
  id?: string;
  /** Its `course.yaml`, if it has one. */
  file?: string;
  title: string;
  timezone: string;
  series: Series[];
  /** Each once, in the order of the series. */
  exercises: CourseExercise[];
  warnings: { place: Place; text: string }[];
}

export function isOpen({ opens }: Series, now: Date): boolean {
  return opens === undefined || opens <= now;
}
