import { InputError } from "../../files/input-error.ts";
import type { SandboxLevel } from "../../sandbox/command.ts";
import type { Log } from "../log.ts";
import { Connection, Crash, type ProcessOptions, type Versioned } from "./connection.ts";
import type { ArgumentsOf, ResultOf, TaskName } from "./tasks.ts";

/** The site is stopping. The work is left as it is, for the next start. */
export class Stopped extends Error {}

/** Grades in another process, and starts a new one when that ends. */
export class GradingProcess {
  private shared: Connection | undefined;
  private readonly connections = new Set<Connection>();
  private isClosed = false;
  private knownLevel: SandboxLevel | undefined;

  constructor(private readonly options: ProcessOptions) {}

  async call<Name extends TaskName>(
    task: Name,
    exercise: Versioned | undefined,
    ...given: ArgumentsOf<Name>
  ): Promise<ResultOf<Name>> {
    try {
      if (!this.shared || this.shared.hasEnded) this.shared = this.connect(this.options);
      return (await this.shared.call(task, exercise, given)) as ResultOf<Name>;
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
    }
    // Any of the calls may have caused the crash, so each gets a process of its own to show that it did not.
    const own = this.connect({ ...this.options, spares: 0 });
    try {
      return (await own.call(task, exercise, given)) as ResultOf<Name>;
    } catch (error) {
      throw this.isClosed ? new Stopped() : error;
    } finally {
      void own.close();
    }
  }

  /** As it was at the start, so that a report on a crash needs no process. */
  async level(): Promise<SandboxLevel> {
    return (this.knownLevel ??= await this.call("level", undefined));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  private connect(options: ProcessOptions): Connection {
    if (this.isClosed) throw new Stopped();
    const connection = new Connection(options);
    this.connections.add(connection);
    void connection.ended.then(() => this.connections.delete(connection));
    return connection;
  }
}

/** With `strict`, it refuses to start without bubblewrap: `who` needs that, because of `flag`. */
export async function startGrading(
  { warn }: Log,
  strict: { flag: string; who: string } | undefined,
): Promise<{ grading: GradingProcess; hasWeakSandbox: boolean }> {
  const grading = new GradingProcess({
    requireSandbox: Boolean(strict),
    spares: 1,
    expectsTypeScript: true,
    warn,
  });
  try {
    return { grading, hasWeakSandbox: (await grading.level()) === "node" };
  } catch (error) {
    await grading.close();
    if (!strict || !(error instanceof InputError) || error.place.file !== "--require-sandbox") throw error;
    throw new InputError({ file: strict.flag }, `${strict.who} needs bubblewrap, but ${error.reason}`);
  }
}
