import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { type Course, type CourseExercise, type Series, isOpen } from "../../course/course.ts";
import { courseFileFor } from "../../course/find.ts";
import { readCourse } from "../../course/read-course.ts";
import { InputError } from "../../files/input-error.ts";
import type { Task } from "../../gradebook/marks.ts";
import type { Language } from "../../messages/catalogue.ts";
import type { GradingProcess } from "../jobs/process.ts";
import type { Database } from "../store/tables.ts";
import { type Edition, readEdition, storedEdition } from "./versions.ts";
import type { StudentContent } from "./student-content.ts";
import { type FolderState, changedFiles, stateOf, touches } from "./folder-state.ts";
import { type FolderProblem, problemOf } from "./problem.ts";

const POLL_MILLISECONDS = 700;
/** A change is read once it has stood still this long, so that a half-saved plan is never used. */
const SETTLE_MILLISECONDS = 200;
/** A fault may have been the machine's, so a broken exercise is read again without any change. */
const RETRY_MILLISECONDS = 60_000;

/** An exercise in its place in the course. */
export interface Entry extends Task {
  series: Series;
  /** What the course makes it worth, if not its plan's own points. */
  points?: number;
  edition?: Edition;
  problem?: FolderProblem;
}

export type OpenEntry = Entry & { edition: Edition & { face: StudentContent } };

export function titleOf({ id, edition }: Entry, language: Language): string {
  return edition?.face?.statements[language].title ?? edition?.title ?? id;
}

export function isUsable(entry: Entry): entry is OpenEntry {
  return entry.edition?.face !== undefined;
}

interface Sources {
  folder: string;
  dataFolder: string;
  database: Database;
  grading: GradingProcess;
  warn: (text: string) => void;
}

/** The course as it last worked. It follows the folder by polling, since file events miss network drives. */
export class Catalogue {
  /** Why the course's own file or layout was not taken. */
  problem: FolderProblem | undefined;
  private readonly readings = new Map<string, Pick<Entry, "edition" | "problem">>();
  private state: FolderState = new Map();
  private readAt = 0;
  private readonly courseFile: string[];

  constructor(
    public course: Course,
    private readonly sources: Sources,
  ) {
    this.courseFile = [courseFileFor(sources.folder) ?? []].flat();
  }

  /** In the course's order. */
  get entries(): Entry[] {
    return this.course.series.flatMap((series) =>
      series.exercises.map(({ id, points }) => {
        const reading = this.readings.get(id);
        return { id, series, points, possible: points ?? reading?.edition?.possible ?? 0, ...reading };
      }),
    );
  }

  /** Those of the series that have opened. */
  get opened(): Entry[] {
    const now = new Date();
    return this.entries.filter(({ series }) => isOpen(series, now));
  }

  load(): Promise<void> {
    this.state = this.currentState();
    return this.read([...this.state.keys()]);
  }

  async follow(signal: AbortSignal): Promise<void> {
    const pause = (milliseconds: number): Promise<boolean> =>
      sleep(milliseconds, true, { signal }).catch(() => false);
    while (await pause(POLL_MILLISECONDS)) {
      const state = this.currentState();
      const changed = changedFiles(this.state, state);
      const isDue =
        Date.now() - this.readAt > RETRY_MILLISECONDS && this.entries.some(({ problem }) => problem);
      if ((changed.length === 0 && !isDue) || !(await pause(SETTLE_MILLISECONDS))) continue;
      // A file that never stands still, such as a log, must not hold up the others.
      const moving = changedFiles(state, this.currentState());
      if (moving.length > 0 && changed.every((file) => moving.includes(file))) continue;
      this.state = state;
      await this.read(changed, moving);
    }
  }

  private currentState(): FolderState {
    const used = [...this.readings.values()].flatMap(({ edition }) => edition?.files ?? []);
    return stateOf(this.sources.folder, this.sources.dataFolder, [...this.courseFile, ...used]);
  }

  private tell(before: FolderProblem | undefined, error: unknown): FolderProblem {
    const problem = problemOf(error);
    if (problem.text !== before?.text) this.sources.warn(problem.text);
    return problem;
  }

  /** One exercise may use another's files, so all are read again, starting with those that changed. */
  private async read(changed: string[], moving: string[] = []): Promise<void> {
    this.readAt = Date.now();
    let { course } = this;
    try {
      course = readCourse(this.sources.folder);
      this.problem = undefined;
    } catch (error) {
      this.problem = this.tell(this.problem, error);
    }
    const isTouched = ({ id, location }: CourseExercise): boolean =>
      touches(changed, location) ||
      !this.readings.get(id)?.edition ||
      this.readings.get(id)!.problem !== undefined;
    const still = course.exercises.filter(({ location }) => !touches(moving, location));
    const [touched, others] = [still.filter(isTouched), still.filter((own) => !isTouched(own))];
    for (const exercise of touched) await this.readOne(exercise, true);
    this.course = course;
    for (const exercise of others) await this.readOne(exercise, false);
  }

  private async readOne({ id, location }: CourseExercise, isTouched: boolean): Promise<void> {
    const { database, grading } = this.sources;
    let { edition, problem } = this.readings.get(id) ?? {};
    try {
      edition ??= await storedEdition(database, id);
      this.readings.set(id, {
        edition: await readEdition({ id, location, previous: edition, isTouched }, database, grading),
      });
    } catch (error) {
      const placed =
        error instanceof InputError ? error : new InputError({ file: location }, problemOf(error).text);
      this.readings.set(id, { edition, problem: this.tell(problem, placed) });
    }
    await nextTurn();
  }
}
