import type { Scratch } from "../../processes/scratch.ts";
import { TimeIsUp, TscProcess, type TscSession } from "./process.ts";

/** Work that takes longer keeps its process, and those who wait get a new one. */
const TURN_MILLISECONDS = 700;

/** TypeScript's compiler, shared by all gradings. They take turns, so each one's time is its own. */
export class Tsc {
  private current: TscProcess | undefined;
  private lastTurn: Promise<void> = Promise.resolve();

  constructor(private readonly scratch: Scratch) {}

  /** Starts it now, so that it has read its libraries by the time it is needed. */
  warmUp(): void {
    this.fitProcess();
  }

  /** Undefined when the work is too much for the compiler. Rejects when the compiler does not work at all. */
  async run<T>(work: (session: TscSession) => Promise<T>, signal: AbortSignal): Promise<T | undefined> {
    const previous = this.lastTurn;
    let endTurn!: () => void;
    this.lastTurn = new Promise((resolve) => (endTurn = resolve));
    await previous;
    let own: TscProcess | undefined;
    const timer = setTimeout(() => {
      if (this.current === own) this.current = undefined;
      endTurn();
    }, TURN_MILLISECONDS);
    try {
      signal.throwIfAborted();
      own = this.fitProcess();
      return await own.run(work, signal);
    } catch (error) {
      own?.stop();
      signal.throwIfAborted();
      return error instanceof TimeIsUp ? undefined : await this.runAlone(work, signal);
    } finally {
      clearTimeout(timer);
      if (this.current !== own) own?.stop();
      endTurn();
    }
  }

  private fitProcess(): TscProcess {
    if (!this.current?.isFit) {
      this.current?.stop();
      this.current = new TscProcess(this.scratch);
    }
    return this.current;
  }

  /** A crash is the submission's doing only if it happens again, in a new process that was seen to work. */
  private async runAlone<T>(
    work: (session: TscSession) => Promise<T>,
    signal: AbortSignal,
  ): Promise<T | undefined> {
    const fresh = new TscProcess(this.scratch);
    try {
      await fresh.ready;
      return await fresh.run(work, signal).catch(() => void signal.throwIfAborted());
    } finally {
      fresh.stop();
    }
  }
}
