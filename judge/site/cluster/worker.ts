import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type WorkerEvents, runTaskList } from "graphile-worker";
import { buildId } from "../../installation.ts";
import { type JobContext, OtherBuild } from "../jobs/job-context.ts";
import { Stopped } from "../jobs/process.ts";
import type { Job } from "../jobs/queue.ts";
import { runJob } from "../jobs/run.ts";
import type { Log } from "../log.ts";
import { type Postgres, QUEUE_OPTIONS } from "../store/postgres.ts";
import { readSetting } from "../store/settings.ts";
import { BEAT_MILLISECONDS, SILENCE_MILLISECONDS, dismiss, findDead, reportAlive } from "./heartbeat.ts";
import { JobSlots } from "./job-slots.ts";
import { announceRun } from "./results.ts";
import { TASK, addJobs } from "./shared-queue.ts";

/** After so many workers have died with a job, it is not run again. */
const MAX_DEATHS = 3;
/** A job is tried so often in one go, not counting the time that the database is away. */
const MAX_TRIES = 3;
const POLL_MILLISECONDS = 500;

/** Stands in for the grading process, so that a job ends as it does after any other fault of the judge. */
const givingUp = (real: JobContext["grading"]): JobContext["grading"] => ({
  call: () => Promise.reject(new Error(`${MAX_DEATHS} workers stopped while they were grading this`)),
  level: () => real.level(),
});

/** Takes jobs from a site's queue on PostgreSQL, until it is stopped. */
export class Worker {
  private readonly stopping = new AbortController();
  private readonly ended: Promise<void>;
  private lastWarning = "";

  constructor(
    private readonly postgres: Postgres,
    private readonly grading: JobContext["grading"],
    private readonly slots: number,
    private readonly log: Log,
  ) {
    this.ended = this.work();
  }

  /** Resolves when its jobs are done. Close the grading process meanwhile to give them back instead. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.ended;
  }

  private async work(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      if (await this.isNeeded()) await this.workShift();
      await sleep(POLL_MILLISECONDS, undefined, { signal: this.stopping.signal }).catch(() => {});
    }
  }

  /** Only the build that stored an exercise can read it. */
  private async isNeeded(): Promise<boolean> {
    try {
      const build = await readSetting(this.postgres.database, "build");
      if (build === buildId()) return true;
      this.warnOnce(
        build === undefined
          ? "waiting for judge serve to start on this database"
          : "the site runs another version of the judge, so this worker waits. Install the same version on both",
      );
    } catch (error) {
      this.warnOnce(`waiting for the database: ${error}`);
    }
    return false;
  }

  /**
   * Works under one name until something goes wrong. A job whose answer was lost on the way stays locked under
   * that name, so the worker then gives back all that the name holds, and starts again under another.
   */
  private async workShift(): Promise<void> {
    const { database, pool } = this.postgres;
    const slots = new JobSlots(this.slots);
    const events = new EventEmitter();
    const trouble = once(events, "trouble", { signal: this.stopping.signal }).catch(() => {});
    events.on("job:error", () => events.emit("trouble"));
    events.on("worker:getJob:empty", () => slots.answered());
    events.on("worker:getJob:error", () => (slots.answered(), events.emit("trouble")));
    const shift = runTaskList(
      {
        ...QUEUE_OPTIONS,
        events: events as WorkerEvents,
        concurrency: this.slots,
        pollInterval: POLL_MILLISECONDS,
        noHandleSignals: true,
        forbiddenFlags: () => slots.flagsToSkip(),
        // Only with these does it try again when the database is away at the end of a job.
        preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
      },
      {
        [TASK]: (job, { job: { attempts } }) =>
          slots.run(job as Job, attempts > 1, () => this.run(job as Job, attempts)),
      },
      pool,
    );
    this.lastWarning = "";
    this.log.record("working", { worker: shift.id, places: this.slots });
    const over = new AbortController();
    const ended = shift.promise.catch(() => {}).then(() => over.abort());
    const reporting = this.report(shift.id, over.signal, () => events.emit("trouble"));
    await Promise.race([trouble, ended]);
    if (!over.signal.aborted) shift.gracefulShutdown()?.then(undefined, () => {});
    await reporting;
    // If this fails, another worker's next heartbeat does it.
    await dismiss(database, [shift.id]).catch(() => {});
  }

  /** Says that this worker is alive, and frees the jobs of those that are not. */
  private async report(id: string, over: AbortSignal, onTrouble: () => void): Promise<void> {
    const { database } = this.postgres;
    // After the database was away, the others get the time to report too.
    let unbrokenSince = Date.now();
    while (!over.aborted) {
      const start = Date.now();
      try {
        await reportAlive(database, id);
        if (Date.now() - start > BEAT_MILLISECONDS) unbrokenSince = Date.now();
        const dead = Date.now() - unbrokenSince > SILENCE_MILLISECONDS / 2 ? await findDead(database) : [];
        if (dead.length > 0) {
          await dismiss(database, dead);
          this.log.warn(`${dead.join(", ")} stopped without notice. Its jobs are back in the queue`);
        }
        if (!(await this.isNeeded())) onTrouble();
      } catch {
        unbrokenSince = Date.now();
        // Without a database there is nothing to finish.
        if (this.stopping.signal.aborted) return;
      }
      await sleep(BEAT_MILLISECONDS, undefined, { signal: over }).catch(() => {});
    }
  }

  /** The queue counts a rejection as it does a death, so trouble with the database is sat out here. */
  private async run(job: Job, attempt: number): Promise<void> {
    const { database } = this.postgres;
    const grading = attempt > MAX_DEATHS ? givingUp(this.grading) : this.grading;
    if (attempt > MAX_DEATHS) this.log.warn(`${job.kind} ${job.id} is given up, after ${MAX_DEATHS} tries`);
    for (let tries = 1; ; tries++) {
      try {
        await runJob(job, { database, grading, queue: { add: addJobs }, log: this.log });
        return await announceRun(database, job.id);
      } catch (error) {
        // As a new job, so that this does not count as a death.
        if (error instanceof Stopped) return addJobs(database, [job]);
        this.log.warn(`${job.kind} ${job.id} is not done, and is tried again: ${error}`);
        if (tries === MAX_TRIES || error instanceof OtherBuild) throw error;
        await this.untilDatabaseAnswers();
      }
    }
  }

  private async untilDatabaseAnswers(): Promise<void> {
    do await sleep(POLL_MILLISECONDS);
    while (
      !(await readSetting(this.postgres.database, "build").then(
        () => true,
        () => false,
      ))
    );
  }

  private warnOnce(text: string): void {
    if (text !== this.lastWarning) this.log.warn(text);
    this.lastWarning = text;
  }
}
