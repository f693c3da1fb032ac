import type { Notification, Load, Prepare, Result, Runnable, Step, Wait } from "../protocol.ts";
import { ArgumentWatch } from "./argument-watch.ts";
import { recordBaseline, restoreBaseline, watchReach } from "./baseline.ts";
import { currentMoment, hasInstantTimers, restartClock, setMoment } from "./clock.ts";
import { describe } from "./describe.ts";
import type { ChildEnvironment } from "./environment.ts";
import { type Evaluation, PythonEvaluator, awaited } from "./evaluate.ts";
import { isDrained, waitForTimers } from "./event-loop.ts";
import { hostArray, process, whenSettled } from "./host.ts";
import { InNode } from "./in-node.ts";
import { InPage } from "./in-page.ts";
import { asCase, isLoadWork, separateLoadWork } from "./load-work.ts";
import { filenameOf } from "./loader.ts";
import { canTellAge, isProcessAsItWas, recordProcessState, taint } from "./process-state.ts";
import { forgetPromptPackages } from "./prompt-packages.ts";
import { drawForCases } from "./random.ts";
import { recorder } from "./recorder.ts";
import { CaseScope } from "./scope.ts";
import { SetupScope } from "./setup-scope.ts";
import { Snippets } from "./snippet.ts";
import { forgetInput, rewindInput } from "./stdin.ts";
import { performSuiteAction } from "./suite.ts";
import { type PendingTimer, hasAnyTimer } from "./timers.ts";
import { asStep, originalStep, restartWorld } from "./world.ts";

/** How often the clock moves for instant timers that a case leaves: its own, and at the context's end. */
const MOVES = { latest: 10_000, all: 1000 };

let isNewProcess = true;

/** A getter of the submission's may throw, or it may have moved to a folder that is gone now. */
function succeeds(attempt: () => boolean): boolean {
  try {
    return attempt();
  } catch {
    return false;
  }
}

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
  /** As this context runs it. */
  private program: Runnable;
  private scope!: CaseScope;
  private snippets!: Snippets;
  /** How many steps this context has begun. */
  private steps = 0;
  private isUsed = false;
  /** Set from the setup until the load. */
  private isPrepared = false;
  private environment: ChildEnvironment | undefined;
  private momentBeforeLoad: number | undefined;

  constructor(
    private readonly original: Runnable,
    private readonly tell: (notification: Notification) => void,
  ) {
    recordProcessState();
    recordBaseline();
    watchReach(original.reach);
    this.program = original;
  }

  /** The step that the code now running stems from, as far as it is known. The load is 0. */
  get owner(): number {
    return originalStep() ?? (isLoadWork() ? 0 : this.steps);
  }

  /** False if the context has left something that is still to run, or has changed Node itself. */
  get mayServeAgain(): boolean {
    return succeeds(() => isDrained() && !hasAnyTimer() && isProcessAsItWas());
  }

  /** Undoes what the last context did. False when that cannot be done. */
  reset(): boolean {
    if (this.isPrepared) return true;
    // Closing a page ends its timers.
    this.environment?.close();
    this.environment = undefined;
    this.isUsed &&= !(this.mayServeAgain && succeeds(restoreBaseline));
    return !this.isUsed;
  }

  /** Makes the process what this context would find in a new one. False when that is not sure to work. */
  admit({ main, rewindsInput, instrumented }: Prepare | Load): boolean {
    if (this.isPrepared) return true;
    if (!this.reset() || (rewindsInput && !rewindInput())) return false;
    if (instrumented) {
      this.program = recorder!.begin(this.original, instrumented);
      watchReach(instrumented.reach);
      if (instrumented.taints) taint();
    }
    // Instrumented code that can tell the time gets instant timers, which are the same in any process.
    if (!main || instrumented || !canTellAge(this.program.reach.words)) return true;
    taint();
    return isNewProcess;
  }

  async prepare({ main, world, setup }: Prepare): Promise<Result> {
    const environment = world.hasPage
      ? await InPage.open(this.program, world)
      : new InNode(this.program, main, world);
    this.begin(main, environment);
    this.isPrepared = true;
    restartWorld(world);
    if (setup) {
      watchReach(setup.reach);
      const snippets = new Snippets(
        new SetupScope(environment, this.scope.variables),
        this.program.modules,
        environment.caseNames,
      );
      await snippets.run(setup, (value) => complete(awaited(value), () => {}));
    }
    return { kind: "returned" };
  }

  async load(main: Load["main"]): Promise<Result> {
    if (!this.isPrepared) this.begin(main, new InNode(this.program, main, undefined));
    this.isPrepared = false;
    this.momentBeforeLoad = main || !hasInstantTimers() ? undefined : currentMoment();
    if (main) drawForCases();
    await this.environment!.load(main);
    return { kind: "returned" };
  }

  /** A page goes on after a rejection that nothing handles, where Node ends. */
  survivesRejection(reason: unknown): boolean {
    return this.environment instanceof InPage && this.environment.survivesRejection(reason);
  }

  /** Adds what the environment saw, once the work of a load or a case has settled. */
  finish(result: Result): Promise<Result> | Result {
    return this.isPrepared || "suite" in result ? result : this.environment!.finish(result);
  }

  private begin(main: Load["main"], environment: ChildEnvironment): void {
    const { modules } = this.program;
    process.argv = hostArray([
      process.execPath,
      main ? filenameOf(modules[0]!) : "judge",
      ...(main?.arguments ?? []),
    ]);
    this.environment = environment;
    this.scope = new CaseScope(environment);
    this.snippets = new Snippets(this.scope, modules, environment.caseNames);
    this.steps = 0;
    this.isUsed = true;
    isNewProcess = false;
    forgetInput();
    forgetPromptPackages();
    restartClock();
  }

  private beginCases(): void {
    if (hasAnyTimer()) separateLoadWork((text) => this.tell({ kind: "load-output", text }));
    drawForCases();
    // A try-out at the bottom of the file may have moved the clock on.
    if (this.momentBeforeLoad !== undefined) setMoment(this.momentBeforeLoad);
  }

  step({ action, describeResult, watchArguments }: Step): Promise<Result> {
    if ("suite" in action || "test" in action)
      return asStep(++this.steps, () =>
        performSuiteAction(
          action,
          this.environment instanceof InPage ? this.environment.forSuite() : undefined,
        ),
      );
    if (this.steps++ === 0) this.beginCases();
    if ("code" in action) watchReach(action.reach);
    const watch = watchArguments ? new ArgumentWatch() : undefined;
    this.snippets.watch = watch;
    const evaluator = new PythonEvaluator(this.scope, this.program.outline, watch);
    const read = (value: unknown): Result => ({
      kind: "returned",
      value: describeResult ? describe(value) : undefined,
      changed: watch?.changed,
      absent: evaluator.absent,
    });
    const run = (): Promise<Result> =>
      "code" in action
        ? this.snippets.run(action, (value) =>
            action.keepsPromise
              ? new Promise<Result>((resolve) => resolve(read(value)))
              : complete(awaited(value), read),
          )
        : complete(evaluator.run(action.statement), read);
    return asCase(() => asStep(this.steps, run));
  }

  async wait({ timers, seconds, untilOutput }: Wait): Promise<Result> {
    const isWanted = ({ owner }: PendingTimer): boolean =>
      timers === "all" ? owner > 0 : owner === this.steps;
    const real = { moves: Infinity, timeoutSeconds: seconds, intervalSeconds: seconds };
    const intervalSeconds = timers === "all" ? seconds : Infinity;
    const instant = { moves: MOVES[timers], timeoutSeconds: Infinity, intervalSeconds, untilOutput };
    await waitForTimers(isWanted, hasInstantTimers() ? instant : real);
    return { kind: "returned" };
  }
}
