import { type ChildProcess, spawn } from "node:child_process";
import { limitedCommand } from "../../processes/limited-command.ts";
import { HAS_PROC, Meter } from "../../processes/meter.ts";
import { type Scratch, killGroup } from "../../processes/scratch.ts";
import { NODE } from "../../value/environment.ts";
import { type Ask, TscConnection } from "./connection.ts";
import { type TypeLibraries, forLibraries, tscBinary } from "./environment.ts";

const LIMITS = { cpuSeconds: 5, dataMegabytes: 1024 };
/** Without `/proc`, the clock is all there is. With it, only a process that hangs gets this far. */
const WALL_SECONDS = HAS_PROC ? 300 : 2 * LIMITS.cpuSeconds;
/** Past this, what one submission left behind could count against the next. */
const REUSE_MEGABYTES = 300;
const POLL_MILLISECONDS = 50;

export class TimeIsUp extends Error {}

export interface TscSession {
  ask: Ask;
  /** The snapshot that holds the parsed libraries. */
  libraries: (wanted: TypeLibraries) => Promise<number>;
}

/** One `tsc` that serves requests, and keeps its libraries parsed between them. */
export class TscProcess {
  /** Rejects when it does not come up. */
  readonly ready: Promise<unknown>;
  private readonly child: ChildProcess;
  private readonly connection: TscConnection;
  private meter: Meter | undefined;
  private readonly snapshots = new Map<string, Promise<number>>();
  private hasEnded = false;

  constructor(scratch: Scratch) {
    const command = [tscBinary(), "--api", "--async", "--cwd", "/", "--useCaseSensitiveFileNames=true"];
    this.child = spawn(...limitedCommand(command, { dataMegabytes: LIMITS.dataMegabytes }), {
      // With one thread, it would read no request until it had parsed its libraries.
      env: { GOGC: "400", GOMEMLIMIT: "600MiB", GOMAXPROCS: "2" },
      detached: true,
      windowsHide: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
    const ended = scratch.adopt(this.child, { usesFiles: false });
    if (!this.child.stdin) throw new Error(`the type checker does not start: ${tscBinary()}`);
    this.connection = new TscConnection(this.child.stdin, this.child.stdout!);
    void ended.then(() => this.stop(new Error(`the type checker ended: ${tscBinary()}`)));
    this.ready = this.libraries({ withNode: false, environment: NODE });
    this.ready.catch(() => {});
  }

  get isFit(): boolean {
    return !this.hasEnded && (this.meter?.peakMegabytes ?? 0) < REUSE_MEGABYTES;
  }

  /** Does one piece of work within the limits. */
  async run<T>(work: (session: TscSession) => Promise<T>, signal: AbortSignal): Promise<T> {
    if (this.hasEnded || this.child.pid === undefined) await this.ready;
    const meter = (this.meter ??= new Meter(this.child.pid!));
    meter.sample(true);
    meter.start();
    const poller = setInterval(() => {
      meter.sample(false);
      if (meter.cpuSeconds > LIMITS.cpuSeconds || meter.idleSeconds > WALL_SECONDS) this.stop(new TimeIsUp());
    }, POLL_MILLISECONDS);
    const abort = (): void => this.stop();
    signal.addEventListener("abort", abort);
    try {
      return await work({ ask: this.connection.ask, libraries: (wanted) => this.libraries(wanted) });
    } finally {
      clearInterval(poller);
      signal.removeEventListener("abort", abort);
      if (!this.hasEnded) meter.sample(true);
    }
  }

  stop(reason: Error = new Error("the type checker was stopped")): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.connection.fail(reason);
    this.meter?.close();
    killGroup(this.child);
  }

  private libraries(wanted: TypeLibraries): Promise<number> {
    const key = `${wanted.environment.name} ${wanted.withNode}`;
    if (!this.snapshots.has(key))
      this.snapshots.set(
        key,
        this.connection.ask("createSnapshot", forLibraries(wanted)).then(({ snapshot }) => snapshot),
      );
    return this.snapshots.get(key)!;
  }
}
