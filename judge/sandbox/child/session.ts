import type { Aside, Load, Result, Runnable, Step, Wait } from "../protocol.ts";
import { ArgumentWatch } from "./argument-watch.ts";
import { recordBaseline, restoreBaseline, watchReach } from "./baseline.ts";
import { describe } from "./describe.ts";
import { type Evaluation, Evaluator, awaited } from "./evaluate.ts";
import { isDrained, waitForTimers } from "./event-loop.ts";
import { hostArray, process, whenSettled } from "./host.ts";
import { asCase, isLoadWork, separateLoadWork } from "./load-work.ts";
import { Loader, filenameOf } from "./loader.ts";
import { isProcessAsItWas, recordProcessState, taint } from "./process-state.ts";
import { Scope } from "./scope.ts";
import { Snippets } from "./snippet.ts";
import { hasAnyTimer } from "./timers.ts";

/** Calls `read` at the very moment at which a caller would have the value, and no promise callback later. */
function complete<T>(evaluation: Evaluation, read: (value: unknown) => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const advance = (value?: unknown): void => {
      try {
        const state = evaluation.next(value);
        if (state.done) resolve(read(state.value));
        else whenSettled(state.value, advance, reject);
      } catch (error) {
        reject(error);
      }
    };
    advance();
  });
}

/** The submission in this process, and the context that it is in. */
export class Session {
  private scope!: Scope;
  private snippets!: Snippets;
  /** How many steps this context has begun. */
  private steps = 0;
  private isUsed = false;

  constructor(
    private readonly program: Runnable,
    isProgram: boolean,
    private readonly tell: (aside: Aside) => void,
  ) {
    // A program's process is never used again, so nothing needs watching.
    if (isProgram) taint();
    recordProcessState();
    recordBaseline();
    watchReach(program.reach);
  }

  /** The step that the code now running stems from, as far as it is known. The load is 0. */
  get owner(): number {
    return isLoadWork() ? 0 : this.steps;
  }

  /** Undoes what the last context did. False when that cannot be done. */
  reset(): boolean {
    try {
      this.isUsed &&= !(isDrained() && !hasAnyTimer() && restoreBaseline() && isProcessAsItWas());
    } catch {
      // A getter of the submission's threw, or it moved to a folder that is gone now.
    }
    return !this.isUsed;
  }

  async load(main: Load["main"]): Promise<Result> {
    const { modules } = this.program;
    process.argv = hostArray([
      process.execPath,
      main ? filenameOf(modules[0]!) : "judge",
      ...(main?.arguments ?? []),
    ]);
    const loader = new Loader(this.program, main !== undefined);
    this.scope = new Scope(loader.entry);
    this.snippets = new Snippets(this.scope, modules);
    this.steps = 0;
    this.isUsed = true;
    await loader.load();
    return { kind: "returned" };
  }

  step({ action, describeResult, watchArguments }: Step): Promise<Result> {
    if (this.steps++ === 0 && hasAnyTimer())
      separateLoadWork((text) => this.tell({ kind: "load-output", text }));
    if ("code" in action) watchReach(action.reach);
    const watch = watchArguments ? new ArgumentWatch() : undefined;
    this.snippets.watch = watch;
    const evaluator = new Evaluator(this.scope, this.program.outline, watch);
    const read = (value: unknown): Result => ({
      kind: "returned",
      value: describeResult ? describe(value) : undefined,
      changed: watch?.changed,
      absent: evaluator.absent,
    });
    return asCase(() =>
      "code" in action
        ? this.snippets.run(action, (value) => complete(awaited(value), read))
        : complete(evaluator.run(action.statement), read),
    );
  }

  async wait({ timers, seconds }: Wait): Promise<Result> {
    await waitForTimers(({ owner }) => (timers === "all" ? owner > 0 : owner === this.steps), seconds);
    return { kind: "returned" };
  }
}
