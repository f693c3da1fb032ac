import fs from "node:fs";
import { MEGABYTE } from "../files/text.ts";
import { now } from "./clock.ts";

const TICKS_PER_SECOND = 100;
/** A longer gap between two samples says that the judge was held up, not that the child slept. */
const LONGEST_SAMPLE_SECONDS = 0.1;

/** A process that reports its own time does so far more often than this, unless it is stuck in a computation. */
const SILENT_MILLISECONDS = 500;

/** False on macOS and Windows. */
export const HAS_PROC: boolean = fs.existsSync("/proc/self/stat");

/** A thread that waits for a core is in state R, and one that waits for the disk in state D. */
const isAtWork = (state: string | undefined): boolean => state === "R" || state === "D";

const fieldsOf = (stat: string): string[] => stat.slice(stat.lastIndexOf(")") + 2).split(" ", 13);

/** What `read` says of each entry of a folder in `/proc`. The process, or the entry, may be gone. */
function eachIn<T>(folder: string, read: (file: string) => T): T[] {
  const unlessGone = <Item>(attempt: () => Item[]): Item[] => {
    try {
      return attempt();
    } catch {
      return [];
    }
  };
  return unlessGone(() => fs.readdirSync(folder)).flatMap((name) =>
    unlessGone(() => [read(`${folder}/${name}`)]),
  );
}

/**
 * Measures a process from outside, where the submission cannot reach. Without `/proc` it has only the
 * clock, and what the process says of itself.
 */
export class Meter {
  private readonly buffer = Buffer.allocUnsafe(2048);
  private readonly descriptors: { stat: number; status: number } | undefined;
  private ticks = 0;
  private ticksAtStart = 0;
  private sampledAt = 0;
  private heardAt = 0;
  idleSeconds = 0;
  peakMegabytes = 0;

  constructor(private readonly pid: number) {
    if (!HAS_PROC) return;
    const stat = fs.openSync(`/proc/${pid}/stat`, "r");
    try {
      this.descriptors = { stat, status: fs.openSync(`/proc/${pid}/status`, "r") };
    } catch (error) {
      fs.closeSync(stat);
      throw error;
    }
    this.readState();
  }

  /** Without `/proc`, whether the time that counts as idle was in fact spent computing. */
  get seemsBusy(): boolean {
    return !HAS_PROC && now() - this.heardAt > SILENT_MILLISECONDS;
  }

  /** Takes the process's own word for its processor time, where the kernel gives none. */
  hear(totalCpuSeconds: number): void {
    if (HAS_PROC) return;
    const ticks = Math.max(this.ticks, Math.floor(totalCpuSeconds * TICKS_PER_SECOND));
    this.idleSeconds = Math.max(0, this.idleSeconds - (ticks - this.ticks) / TICKS_PER_SECOND);
    this.ticks = ticks;
    this.heardAt = now();
  }

  get cpuSeconds(): number {
    return (this.ticks - this.ticksAtStart) / TICKS_PER_SECOND;
  }

  /** Whatever ran since the last sample is charged to the period that starts now. */
  start(): void {
    this.ticksAtStart = this.ticks;
    this.idleSeconds = 0;
    this.sampledAt = this.heardAt = now();
  }

  /** A process that has answered is waiting for the judge, which is no sleep of its own. */
  sample(hasAnswered: boolean): void {
    const elapsed = Math.min((now() - this.sampledAt) / 1000, LONGEST_SAMPLE_SECONDS);
    this.sampledAt = now();
    const ticksBefore = this.ticks;
    const state = this.readState();
    if (!hasAnswered && !isAtWork(state) && !this.hasThreadAtWork()) this.idleSeconds += elapsed;
    // Filling memory takes time, so the peak can only have moved far if the clock did.
    if (this.ticks === ticksBefore) return;
    const peak = /VmHWM:\s*(\d+)/.exec(this.read(this.descriptors?.status));
    if (peak) this.peakMegabytes = (Number(peak[1]) * 1024) / MEGABYTE;
  }

  /** The size of the files that it has deleted and still holds open. */
  deletedBytes(): number {
    const deleted = eachIn(`/proc/${this.pid}/fd`, (file) => fs.statSync(file)).filter(
      (own) => own.isFile() && own.nlink === 0,
    );
    return [...new Map(deleted.map(({ ino, size }) => [ino, size])).values()].reduce(
      (sum, size) => sum + size,
      0,
    );
  }

  close(): void {
    for (const descriptor of Object.values(this.descriptors ?? {})) fs.closeSync(descriptor);
  }

  /** The main thread sleeps while others hash, compress or collect garbage. */
  private hasThreadAtWork(): boolean {
    const stateOf = (thread: string): string | undefined =>
      fieldsOf(fs.readFileSync(`${thread}/stat`, "latin1"))[0];
    return eachIn(`/proc/${this.pid}/task`, stateOf).some(isAtWork);
  }

  private readState(): string | undefined {
    const fields = fieldsOf(this.read(this.descriptors?.stat));
    if (fields.length < 13) return undefined;
    this.ticks = Number(fields[11]) + Number(fields[12]);
    return fields[0];
  }

  private read(descriptor: number | undefined): string {
    if (descriptor === undefined) return "";
    try {
      return this.buffer.toString(
        "latin1",
        0,
        fs.readSync(descriptor, this.buffer, 0, this.buffer.length, 0),
      );
    } catch {
      return "";
    }
  }
}
