import { EventEmitter, once } from "node:events";
import { Stopped } from "./process.ts";
import type { Job, Queue } from "./queue.ts";

const RETRY_MILLISECONDS = 5000;

/**
 * The order of work for a site that grades by itself. It is only in memory: the rows are what lasts, and
 * they fill it again at each start. A user has one job running at most, so their endless loops take one place.
 */
export class LocalQueue implements Queue {
  /** Each user's jobs. Whoever has just had a turn moves to the back. */
  private readonly lanes = new Map<string, Job[]>();
  private regrades: Job[] = [];
  private readonly running = new Set<Job>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(
    private places: number,
    private readonly run: (job: Job) => Promise<void>,
    private readonly warn: (text: string) => void,
  ) {}

  async add(_: unknown, jobs: Job[]): Promise<void> {
    for (const job of jobs) {
      if (job.kind === "regrade") this.regrades.push(job);
      else this.lanes.set(job.user, [...(this.lanes.get(job.user) ?? []), job]);
    }
    this.fill();
  }

  async whenRun(id: string, signal: AbortSignal): Promise<void> {
    await once(this.events, `run ${id}`, { signal }).catch(() => {});
  }

  /** Resolves once students' own work is done. A regrade goes on at the next start. */
  async drain(): Promise<void> {
    this.regrades = [];
    while (this.running.size > 0) await once(this.events, "run");
  }

  stop(): void {
    this.places = 0;
  }

  private next(): Job | undefined {
    const running = [...this.running];
    for (const [user, lane] of this.lanes) {
      if (running.some((job) => job.kind !== "regrade" && job.user === user)) continue;
      return lane.shift();
    }
    // A regrade leaves a place free for whoever submits next.
    return running.filter(({ kind }) => kind === "regrade").length < Math.max(1, this.places - 1)
      ? this.regrades.shift()
      : undefined;
  }

  private fill(): void {
    for (let job; this.running.size < this.places && (job = this.next());) void this.start(job);
  }

  private async start(job: Job): Promise<void> {
    this.running.add(job);
    try {
      await this.run(job);
    } catch (error) {
      if (!(error instanceof Stopped) && this.places > 0) {
        this.warn(`a result could not be stored, and is tried again: ${error}`);
        setTimeout(() => void this.add(undefined, [job]), RETRY_MILLISECONDS).unref();
      }
    }
    this.running.delete(job);
    if (job.kind !== "regrade") this.moveBack(job.user);
    this.fill();
    this.events.emit(`run ${job.id}`);
    this.events.emit("run");
  }

  private moveBack(user: string): void {
    const lane = this.lanes.get(user)!;
    this.lanes.delete(user);
    if (lane.length > 0) this.lanes.set(user, lane);
  }
}
