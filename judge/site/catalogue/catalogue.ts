import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Queue } from "../jobs/queue.ts";
import { type SiteCourse, courseRows, loadCourse } from "../models/courses.ts";
import { settleMarks } from "../models/marks.ts";
import { applyAutomaticRegrades } from "../models/regrades.ts";
import { endDueSittings } from "../models/sitting-ends.ts";
import type { CourseRow } from "../store/tables.ts";
import { CourseFolder, type FolderTools } from "./course-folder.ts";
import { checkNextReference } from "./reference-check.ts";

const POLL_MILLISECONDS = 700;

interface CatalogueTools extends Omit<FolderTools, "reload"> {
  queue: Queue;
}

/** The courses that this site serves, as the record has them. */
export class Catalogue {
  /** In the order of `judge serve`, and then their earlier editions. */
  courses: SiteCourse[] = [];
  private readonly folders: CourseFolder[];
  private readonly checks = pLimit(1);
  private readonly reloads = pLimit(1);

  /** `keys` has the course of each folder. */
  constructor(
    folders: string[],
    keys: string[],
    private readonly tools: CatalogueTools,
  ) {
    this.folders = folders.map(
      (folder, index) => new CourseFolder(folder, keys[index]!, { ...tools, reload: () => this.reload() }),
    );
  }

  /** Takes over what has changed in the record, also by another site. */
  reload(): Promise<void> {
    return this.reloads(async () => {
      const rows = new Map((await courseRows(this.tools.database)).map((row) => [row.key, row]));
      const last = (row: CourseRow): CourseRow =>
        row.next_edition ? last(rows.get(row.next_edition)!) : row;
      const current = this.folders.map((folder) => {
        const row = last(rows.get(folder.course)!);
        const known = this.courses.find(({ key }) => key === row.key);
        if (row.key !== folder.course || (known?.proposedId !== undefined && known.id !== row.id))
          folder.readAgain(row.key);
        return row;
      });
      const earlier = [...rows.values()].filter((row) => row.next_edition && current.includes(last(row)));
      const courses = [];
      for (const row of [...current, ...earlier])
        courses.push(
          this.courses.find(({ key, revision }) => key === row.key && revision === row.revision) ??
            (await loadCourse(this.tools.database, row)),
        );
      this.courses = courses;
    });
  }

  /** Lets the marks follow what has changed, so that the next page shows it. */
  async settle(): Promise<void> {
    await this.reload();
    await settleMarks(this.tools.database);
  }

  /** Resolves once the record holds all that the folders propose now. */
  check(): Promise<void> {
    return this.checks(async () => {
      await this.reload();
      for (const folder of this.folders) await folder.check();
      await this.settle();
    });
  }

  async follow(signal: AbortSignal): Promise<void> {
    const repeat = async (work: () => Promise<unknown>): Promise<void> => {
      let last = "";
      while (await sleep(POLL_MILLISECONDS, true, { signal }).catch(() => false))
        await work().then(
          () => (last = ""),
          (error: unknown) => {
            if (!signal.aborted && String(error) !== last)
              this.tools.warn(`a change to a course must wait: ${error}`);
            last = String(error);
          },
        );
    };
    const checkReferences = async (): Promise<void> => {
      while (
        !signal.aborted &&
        (await checkNextReference(
          this.tools,
          this.folders.map(({ course }) => course),
        ))
      );
    };
    await Promise.all([
      repeat(() => this.check()),
      repeat(checkReferences),
      repeat(() => endDueSittings(this.tools, this.courses)),
      repeat(() => applyAutomaticRegrades(this.tools).then(() => this.settle())),
    ]);
  }
}
