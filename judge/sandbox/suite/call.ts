// One call of a test's or a hook's function, until it returns, settles, calls `done` or runs out of time.
import { types } from "node:util";
import type { Framework } from "../../value/frameworks.ts";
import {
  HostError,
  HostPromise,
  clearTimeout,
  isThenable,
  process,
  setImmediate,
  setTimeout,
  whenSettled,
} from "../child/host.ts";
import type { SuiteServices } from "../child/suite.ts";
import type { TestFailure } from "../protocol.ts";

const LONGEST_TIMEOUT = 2 ** 31 - 1;
/** A first assertion loads its library, so no code is too slow within this time. */
const SHORTEST_WORK = 200;
const { uptime } = process;
const { then } = HostPromise.prototype;

export interface CallTools extends Pick<SuiteServices, "onIdle"> {
  framework: Framework;
  heedsTimeouts: boolean;
}

/** `failure` is for a wait that has no error to show. */
export type CallEnding = { value: unknown } | { error: unknown } | { failure: TestFailure };

export class TimedCall {
  timeout = 0;
  private timer: NodeJS.Timeout | undefined;
  private isWaiting = false;
  private readonly startedAt = uptime();
  private isOver = false;
  private isDone = false;
  /** An error that does not end the call. It is the likely reason if the call never ends. */
  private overlooked: { error: unknown } | undefined;

  constructor(
    private readonly tools: CallTools,
    private readonly onEnd: (ending: CallEnding) => void,
  ) {}

  start(body: Function, self: unknown, given: unknown[], timeout: number): void {
    const { framework, onIdle } = this.tools;
    const takesDone = framework !== "vitest" && body.length > given.length;
    const fail = (error: unknown): void => this.end({ error });
    const succeed = (value: unknown): void => void (takesDone || this.succeed(value));
    this.timeout = timeout;
    try {
      const result: unknown = Reflect.apply(body, self, takesDone ? [...given, this.done()] : given);
      // Any other way to wait asks the promise for its `constructor` and its `then`, which the submission can change.
      if (types.isPromise(result)) Reflect.apply(then, result, [succeed, fail]);
      else if (isThenable(result)) whenSettled(result, succeed, fail);
      else succeed(result);
    } catch (error) {
      if (framework !== "mocha" || !this.isDone) fail(error);
    }
    if (this.isOver) return;
    // Node exits after all unless the listener leaves something on the loop.
    onIdle(() => setImmediate(() => this.giveUp({ kind: "never-settles", frames: [] })));
    this.isWaiting = true;
    this.setTimeout(this.timeout);
  }

  /** In milliseconds from now. 0 is for none at all. */
  setTimeout(timeout: number): void {
    this.timeout = timeout;
    clearTimeout(this.timer);
    if (this.isWaiting && this.hasTimeout) this.timer = setTimeout(() => this.timeOut(), timeout).unref();
  }

  hearUncaught(error: unknown, isRejection: boolean): void {
    if (isRejection && this.tools.framework === "mocha") this.overlooked ??= { error };
    else this.end({ error });
  }

  private done(): Function {
    const done = (error?: unknown): void => {
      if (this.tools.framework === "jasmine" ? error !== undefined : error) return this.end({ error });
      if (this.isDone)
        return this.end({ error: new HostError("The test's done() was called more than once") });
      this.isDone = true;
      // An assertion that follows `done()` in the same callback still counts.
      setImmediate(() => this.succeed(undefined));
    };
    done.fail = (error: unknown): void => this.end({ error: error ?? new HostError("Failed") });
    return done;
  }

  private get hasTimeout(): boolean {
    return this.tools.heedsTimeouts && this.timeout > 0 && this.timeout < LONGEST_TIMEOUT;
  }

  /** No timer can stop code that is busy, so its time is looked at afterwards. */
  private succeed(value: unknown): void {
    const isLate = 1000 * (uptime() - this.startedAt) > Math.max(this.timeout, SHORTEST_WORK);
    if (this.hasTimeout && isLate) this.timeOut();
    else this.end({ value });
  }

  private timeOut(): void {
    this.giveUp({ kind: "timeout", frames: [], seconds: this.timeout / 1000 });
  }

  private giveUp(failure: TestFailure): void {
    this.end(this.overlooked ?? { failure });
  }

  private end(ending: CallEnding): void {
    if (this.isOver) return;
    [this.isOver, this.isWaiting] = [true, false];
    clearTimeout(this.timer);
    this.onEnd(ending);
  }
}
