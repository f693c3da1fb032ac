import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Course } from "../../course/course.ts";
import { nameOf } from "../../course/find.ts";
import { readCourse } from "../../course/read-course.ts";
import { InputError } from "../../files/input-error.ts";
import { buildId } from "../../installation.ts";
import type { JobContext } from "../jobs/job-context.ts";
import { Stopped } from "../jobs/process.ts";
import type { Log } from "../log.ts";
import { exercisesWithWork } from "../models/class-marks.ts";
import { changeCourse, courseRows, setCourse } from "../models/courses.ts";
import { changeExercise, exerciseRowsOf } from "../models/exercises.ts";
import { settleMarks } from "../models/marks.ts";
import type { CourseRow, ExerciseRow } from "../store/tables.ts";
import { type FolderState, changedFiles, stateOf, touches } from "./folder-state.ts";
import {
  type PlacedExercise,
  addExercise,
  applyListing,
  differs,
  isListedAs,
  placeExercises,
  planHashAt,
} from "./listing.ts";
import { problemOf } from "./problem.ts";
import { type ReadVersion, storeVersion } from "./versions.ts";

/** A change is read once it has stood still this long, so that a half-saved plan is never used. */
const SETTLE_MILLISECONDS = 200;
/** A fault may have been the machine's, so what is broken is read again without any change. */
const RETRY_MILLISECONDS = 60_000;

export interface FolderTools extends Pick<JobContext, "database" | "grading">, Pick<Log, "warn"> {
  /** The site's own, which may lie in a course. */
  dataFolder: string;
  /** Called when the record has changed. */
  reload: () => Promise<void>;
}

/** Another site changed the course while this one read its folder. */
class Overtaken extends Error {}

/** Proposes a folder as its course's next version. It polls, since file events miss network drives. */
export class CourseFolder {
  private state: FolderState = new Map();
  private courseFile: string[] = [];
  private readonly versions = new Map<string, ReadVersion>();
  /** The problems of this reading and the last, so that the log has each once. */
  private told = [new Set<string>(), new Set<string>()] as const;
  /** When it is read whether or not a file changes. */
  private dueAt = 0;

  constructor(
    private readonly folder: string,
    public course: string,
    private readonly tools: FolderTools,
  ) {}

  /** For when a teacher has said what the folder means. */
  readAgain(course: string): void {
    [this.course, this.dueAt] = [course, 0];
  }

  async check(): Promise<void> {
    const state = await this.currentState();
    const changed = changedFiles(this.state, state);
    if (changed.length === 0 && Date.now() < this.dueAt) return;
    const moving =
      this.dueAt === 0
        ? []
        : changedFiles(state, await sleep(SETTLE_MILLISECONDS).then(() => this.currentState()));
    // A file that never stands still, such as a log, must not hold up the others.
    const isPlanMoving = moving.some((file) => /\.ya?ml$/i.test(file));
    if (isPlanMoving || (moving.length > 0 && changed.every((file) => moving.includes(file)))) return;
    this.dueAt = Infinity;
    try {
      await this.read(changed, moving);
      this.state = state;
    } catch (error) {
      this.dueAt = Date.now();
      if (!(error instanceof Overtaken)) throw error;
      await this.tools.reload();
      await this.check();
    }
  }

  private currentState(): Promise<FolderState> {
    const used = [...this.versions.values()].flatMap(({ files }) => files);
    return stateOf(this.folder, this.tools.dataFolder, [...this.courseFile, ...used]);
  }

  /** As the record stores it. */
  private tell(error: unknown): string {
    const problem = problemOf(error);
    if (!this.told[1].has(problem.text)) this.tools.warn(problem.text);
    this.told[0].add(problem.text);
    this.dueAt = Date.now() + RETRY_MILLISECONDS;
    return JSON.stringify(problem);
  }

  /** The course, or why the last good one stays in force. */
  private async proposal(
    row: CourseRow,
    all: CourseRow[],
  ): Promise<Course | Pick<CourseRow, "problem" | "proposed_id">> {
    let course: Course;
    try {
      course = readCourse(this.folder);
      if (row.has_file && !course.file)
        throw new InputError(
          { file: this.folder },
          'its course.yaml is gone. Put it back. To open every exercise, write one with only a "title"',
        );
      this.courseFile = course.file ? [course.file] : [];
    } catch (error) {
      if (!row.id) throw error;
      return { problem: this.tell(error), proposed_id: null };
    }
    const id = course.id ?? nameOf(this.folder);
    if (id === row.id || !row.id) return course;
    if (all.some((other) => other.id === id)) {
      const cause = `"${id}" is the id of another course or edition on this site. Choose another "id"`;
      return {
        problem: this.tell(new InputError({ file: course.file ?? this.folder }, cause)),
        proposed_id: null,
      };
    }
    const isChosen = course.id !== undefined || row.has_own_id === 1;
    return isChosen && (await exercisesWithWork(this.tools.database, row.key, "any")).size > 0
      ? { problem: null, proposed_id: id }
      : course;
  }

  private async read(changed: string[], moving: string[]): Promise<void> {
    const { database, reload } = this.tools;
    this.told = [new Set(), this.told[0]];
    await settleMarks(database);
    const all = await courseRows(database);
    const row = all.find(({ key }) => key === this.course)!;
    const [known, course] = [await exerciseRowsOf(database, row.key), await this.proposal(row, all)];
    if (!("series" in course)) {
      if (differs(row, course)) await setCourse(database, row.key, course);
      return this.readAfterUpgrade(known);
    }
    const placed = await placeExercises(course, known);
    const isActive = new Set(known.filter(({ state }) => state !== "gone").map(({ key }) => key));
    // A new exercise is ready before it shows. Any other gets its dates before its next statement.
    for (const own of placed.filter(({ key }) => !isActive.has(key))) {
      if (!known.some(({ key }) => key === own.key)) await addExercise(database, row.key, own);
      await this.readExercise(own, true);
    }
    if (!isListedAs(row, known, course, placed))
      await changeCourse(database, row.key, async (transaction, now) => {
        const listing = (rows: ExerciseRow[]): string =>
          JSON.stringify(
            rows.filter(({ state }) => state !== "gone").map((own) => [own.key, own.path, own.state]),
          );
        if (now.next_edition || listing(await exerciseRowsOf(transaction, row.key)) !== listing(known))
          throw new Overtaken();
        await applyListing(transaction, now, course, placed);
      });
    await reload();
    await settleMarks(database);
    // One exercise may use another's files, so all are read again, starting with those that changed.
    const still = placed.filter(({ key, location }) => isActive.has(key) && !touches(moving, location));
    const touched = new Set(still.filter(({ location }) => touches(changed, location)));
    for (const own of touched) await this.readExercise(own, true);
    await reload();
    for (const own of still) if (!touched.has(own)) await this.readExercise(own, false);
  }

  /** A new version of the judge needs every exercise anew. While the folder is not taken, only unchanged plans are. */
  private async readAfterUpgrade(known: ExerciseRow[]): Promise<void> {
    for (const { key, path: own, state, build, plan_hash: hash } of known) {
      const location = fs.existsSync(path.join(this.folder, own)) ? path.join(this.folder, own) : this.folder;
      if (state === "listed" && build !== buildId() && planHashAt(location) === hash)
        await this.readExercise({ key, location }, true);
    }
  }

  private async readExercise(
    { key, location }: Pick<PlacedExercise, "key" | "location">,
    isTouched: boolean,
  ): Promise<void> {
    const { course, tools } = this;
    try {
      this.versions.set(
        key,
        await storeVersion(tools, { key, course, location, isTouched }, this.versions.get(key)),
      );
    } catch (error) {
      if (error instanceof Stopped) throw error;
      const problem = this.tell(
        error instanceof InputError ? error : new InputError({ file: location }, problemOf(error).text),
      );
      await changeCourse(tools.database, course, (transaction) =>
        changeExercise(transaction, key, { problem }),
      );
    }
    await nextTurn();
  }
}
