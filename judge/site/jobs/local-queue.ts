import { EventEmitter, once } from "node:events";
import { Stopped } from "./process.ts";
import { BACKGROUND, type Job, type Queue, backgroundSlots, isBackground } from "./queue.ts";

const RETRY_MILLISECONDS = 5000;

const isSearch = ({ kind }: Job): boolean => kind === "search" || kind === "late-search";

/**
 * The order of work for a site that grades by itself. It is only in memory: the rows are what lasts, and
 * they fill it again at each start. A user has one job running at most, so their endless loops take one slot.
 */
export class LocalQueue implements Queue {
  /** Each user's jobs. Whoever has just had a turn moves to the back. */
  private readonly lanes = new Map<string, Job[]>();
  private readonly background = new Map(BACKGROUND.map((kind) => [kind, [] as Job[]]));
  private isDraining = false;
  private readonly running = new Set<Job>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(
    private slots: number,
    private readonly run: (job: Job) => Promise<void>,
    private readonly warn: (text: string) => void,
  ) {}

  async add(_: unknown, jobs: Job[]): Promise<void> {
    for (const job of jobs) {
      if (isBackground(job)) this.background.get(job.kind)!.push(job);
      else this.lanes.set(job.user, [...(this.lanes.get(job.user) ?? []), job]);
    }
    this.fill();
  }

  async whenRun(id: string, signal: AbortSignal): Promise<void> {
    await once(this.events, `run ${id}`, { signal }).catch(() => {});
  }

  async countWorkers(): Promise<number> {
    return Math.min(this.slots, 1);
  }

  /** Resolves once students' own work is done. Regrades and searches go on at the next start. */
  async drain(): Promise<void> {
    this.isDraining = true;
    // After `stop`, a search is ending too, and must be done with the database.
    while ([...this.running].some((job) => this.slots === 0 || !isSearch(job)))
      await once(this.events, "run");
  }

  stop(): void {
    this.slots = 0;
  }

  private next(): Job | undefined {
    const running = [...this.running];
    const isFull = running.length >= this.slots;
    // Where there is only one slot, a verdict runs beside the search that has it.
    if (isFull && !(this.slots === 1 && running.every(isSearch))) return undefined;
    for (const [user, lane] of this.lanes) {
      if (running.some((job) => !isBackground(job) && job.user === user)) continue;
      return lane.shift();
    }
    if (this.isDraining || running.filter(isBackground).length >= backgroundSlots(this.slots))
      return undefined;
    return [...this.background.values()].find((jobs) => jobs.length > 0)?.shift();
  }

  private fill(): void {
    for (let job; (job = this.next());) void this.start(job);
  }

  private async start(job: Job): Promise<void> {
    this.running.add(job);
    try {
      await this.run(job);
    } catch (error) {
      if (!(error instanceof Stopped) && this.slots > 0) {
        this.warn(`a result could not be stored, and is tried again: ${error}`);
        setTimeout(() => void this.add(undefined, [job]), RETRY_MILLISECONDS).unref();
      }
    }
    this.running.delete(job);
    if (!isBackground(job)) this.moveBack(job.user);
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
