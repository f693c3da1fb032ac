import { EventEmitter, once } from "node:events";
import { type Job, backgroundSlots, isBackground } from "../jobs/queue.ts";
import { FLAGS } from "./shared-queue.ts";

/**
 * Which jobs a worker has room for. A user has one slot at most, so their endless loops hold up nobody else.
 * A job that was under way in a worker that died runs alone, so that the next death is surely its own doing.
 */
export class JobSlots {
  private readonly taken = new Map<Job, { isAlone: boolean }>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  private isAsking = false;

  constructor(private readonly count: number) {}

  /** One slot asks for a job at a time, or two could get jobs of one user. Call `answered` afterwards. */
  async flagsToSkip(): Promise<string[]> {
    while (this.isAsking) await once(this.events, "change");
    this.isAsking = true;
    if ([...this.taken.values()].some(({ isAlone }) => isAlone)) return [FLAGS.any];
    const jobs = [...this.taken.keys()];
    const users = jobs.filter((job) => !isBackground(job)).map(({ user }) => FLAGS.of(user));
    return jobs.filter(isBackground).length < backgroundSlots(this.count)
      ? users
      : [...users, FLAGS.background];
  }

  answered(): void {
    this.isAsking = false;
    this.events.emit("change");
  }

  async run(job: Job, isAlone: boolean, work: () => Promise<void>): Promise<void> {
    this.taken.set(job, { isAlone });
    this.answered();
    try {
      if (isAlone) while (this.taken.size > 1) await once(this.events, "change");
      await work();
    } finally {
      this.taken.delete(job);
      this.events.emit("change");
    }
  }
}
