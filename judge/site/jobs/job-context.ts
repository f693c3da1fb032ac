// What every kind of job works with.
import { buildId } from "../../installation.ts";
import type { Log } from "../log.ts";
import { bufferOf } from "../store/packing.ts";
import { readSetting } from "../store/settings.ts";
import type { Database } from "../store/tables.ts";
import type { Versioned } from "./connection.ts";
import { GradingProcess, Stopped } from "./process.ts";
import type { Queue } from "./queue.ts";

export interface JobContext {
  database: Database;
  grading: Pick<GradingProcess, "call" | "level">;
  queue: Pick<Queue, "add">;
  log: Log;
}

/** The site has gone on to another version of the judge, whose workers must do this job. */
export class OtherBuild extends Error {}

/** The database failed, which says nothing about the submission. */
class Unreadable extends Error {}

/** Undefined for an exercise that has been broken ever since this version was installed. */
export async function storedExerciseOf(database: Database, key: string): Promise<Versioned | undefined> {
  const row = database.selectFrom("exercises").where("key", "=", key).where("build", "=", buildId());
  const found = await row.select(["version", "stamp"]).executeTakeFirst();
  if (!found) {
    if ((await readSetting(database, "build")) !== buildId()) throw new OtherBuild("the site was upgraded");
    return undefined;
  }
  // If the exercise changes just now, this fails and the job is tried again.
  const stored = row
    .innerJoin("exercise_contents", "exercise", "key")
    .where("stamp", "=", found.stamp)
    .select("content");
  const load = async (): Promise<Buffer> => bufferOf((await stored.executeTakeFirstOrThrow()).content);
  let content: Promise<Buffer> | undefined;
  return {
    id: key,
    ...found,
    load: () => (content ??= load().catch((error: unknown) => Promise.reject(new Unreadable(String(error))))),
  };
}

export function unlessTemporary(error: unknown): void {
  if (error instanceof Stopped || error instanceof Unreadable) throw error;
}
