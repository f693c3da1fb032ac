import { startGrading } from "../jobs/process.ts";
import type { Log } from "../log.ts";
import { openPostgres } from "../store/postgres.ts";
import { Worker } from "./worker.ts";

/** Puts a worker together. Resolves to the way to stop it. */
export async function work(
  url: string,
  jobs: number,
  log: Log,
): Promise<(finishesWork: boolean) => Promise<void>> {
  const { grading } = await startGrading(log, { flag: "judge worker", who: "a worker" });
  const postgres = await openPostgres(url).catch((error: unknown) =>
    grading.close().then(() => Promise.reject(error)),
  );
  const worker = new Worker(postgres, grading, jobs, log);
  return async (finishesWork) => {
    await Promise.all([worker.stop(), finishesWork || grading.close()]);
    await Promise.all([grading.close(), postgres.database.destroy()]);
  };
}
