// Runs registered tests one at a time, with their hooks.
import type { Framework } from "../../value/frameworks.ts";
import { HostError, clearTimeout, isThenable, setImmediate, setTimeout, whenSettled } from "../child/host.ts";
import type { SuiteServices } from "../child/suite.ts";
import type { TestFailure } from "../protocol.ts";
import { type Callback, type Group, type HookName, type Test, groupsAround, timeoutOf } from "./tree.ts";

const DEFAULT_TIMEOUT = 5000;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Ends a test of the student's that skips itself. */
export class Skipped extends Error {}

/** What a framework does around a test. */
export interface Lifecycle {
  /** Once the file has registered its tests. */
  registered?(): void;
  /** What a callback gets before `done`. Without it, a callback that takes a parameter gets `done` alone. */
  argument?(test: Test): unknown;
  /** Around a `describe`, or a test with its hooks. */
  enter?(scope: Group | Test): void;
  leave?(scope: Group | Test): void;
  /** After the test's body. It may throw, or give a promise. */
  finish?(test: Test): unknown;
}

interface RunnerTools extends Pick<SuiteServices, "onIdle"> {
  framework: Framework;
  heedsTimeouts: boolean;
  describeError: (error: unknown) => TestFailure;
}

export class Runner {
  lifecycle: Lifecycle = {};
  /** The test that is running, or that a `beforeAll` is running for. */
  test: Test | undefined;
  /** Runs after the test's own hooks. */
  cleanUps: Function[] = [];
  private failure: TestFailure | undefined;
  private interrupt: (() => void) | undefined;
  private entered: Group[] = [];
  /** A hook failed, so every test in these groups does. */
  private readonly broken = new Map<Group, TestFailure>();

  constructor(private readonly tools: RunnerTools) {}

  /** Fails the test, and lets it go on. The first failure counts. */
  fail(error: unknown): void {
    if (!(error instanceof Skipped)) this.failure ??= this.tools.describeError(error);
  }

  /** Fails the test, and stops waiting for it. */
  abort(error: unknown): void {
    if (!this.interrupt) return;
    this.fail(error);
    this.interrupt();
  }

  /** For the load, which can wait for something that never comes as well. */
  async attempt(work: () => unknown): Promise<TestFailure | undefined> {
    this.failure = undefined;
    await this.call({ body: work }, 0);
    return this.failure;
  }

  async run(test: Test): Promise<TestFailure | undefined> {
    const groups = groupsAround(test.group);
    this.test = test;
    for (const group of this.entered.filter((own) => !groups.includes(own)).reverse()) {
      await this.runHooks(group, "afterAll");
      this.lifecycle.leave?.(group);
    }
    const isNew = groups.filter((own) => !this.entered.includes(own));
    this.entered = groups;
    const breakage = (): TestFailure | undefined => groups.map((own) => this.broken.get(own)).find(Boolean);
    for (const group of isNew) {
      this.failure = undefined;
      this.lifecycle.enter?.(group);
      if (!breakage()) await this.runHooks(group, "beforeAll");
      if (this.failure) this.broken.set(group, this.failure);
    }
    this.failure = breakage();
    if (!this.failure) await this.runWithHooks(test, groups);
    return this.failure;
  }

  private async runWithHooks(test: Test, groups: Group[]): Promise<void> {
    const isMocha = this.tools.framework === "mocha";
    this.lifecycle.enter?.(test);
    for (const group of groups) {
      if (this.failure) break;
      await this.runHooks(group, "beforeEach");
      // Mocha gives up on the rest of that `describe`.
      if (this.failure && isMocha) this.broken.set(group, this.failure);
    }
    if (!this.failure) {
      await this.callIn(test, test.group);
      await this.call({ body: () => this.lifecycle.finish?.(test) }, DEFAULT_TIMEOUT);
      if (test.isFailing)
        this.failure = this.failure
          ? undefined
          : { kind: "assertion", frames: [], message: "This test should fail, and it passed." };
    }
    for (const group of groups.toReversed()) await this.runHooks(group, "afterEach");
    for (const body of this.cleanUps.splice(0).reverse())
      await this.call({ body: () => body() }, DEFAULT_TIMEOUT);
    this.lifecycle.leave?.(test);
  }

  private async runHooks(group: Group, name: HookName): Promise<void> {
    const { framework } = this.tools;
    const isAfter = name.startsWith("after");
    const unwinds = isAfter && (framework === "vitest" || framework === "jasmine");
    for (const hook of unwinds ? group.hooks[name].toReversed() : [...group.hooks[name]]) {
      if (this.failure && !isAfter) return;
      const result = await this.callIn(hook, group);
      // Under vitest, a hook may return what undoes it.
      if (framework !== "vitest" || isAfter || typeof result.value !== "function") continue;
      if (name === "beforeEach") this.cleanUps.push(result.value);
      else group.hooks.afterAll.unshift({ body: result.value });
    }
  }

  private callIn(callback: Callback, group: Group): Promise<{ value?: unknown }> {
    const self = (this.tools.framework === "jasmine" ? this.entered.at(-1)! : group).context;
    const given = this.lifecycle.argument ? [this.lifecycle.argument(this.test!)] : [];
    return this.call(callback, timeoutOf(callback, group) ?? DEFAULT_TIMEOUT, self, given);
  }

  private call(
    { body }: Callback,
    timeout: number,
    self?: unknown,
    given: unknown[] = [],
  ): Promise<{ value?: unknown }> {
    const { framework, heedsTimeouts, onIdle } = this.tools;
    return new Promise((resolve) => {
      let [timer, isOver]: [NodeJS.Timeout | undefined, boolean] = [undefined, false];
      const end = (value?: unknown): void => {
        if (isOver) return;
        isOver = true;
        this.interrupt = undefined;
        clearTimeout(timer);
        resolve({ value });
      };
      const fail = (error: unknown): void => void (isOver || (this.fail(error), end()));
      const giveUp = (failure: TestFailure): void => void (isOver || ((this.failure ??= failure), end()));
      // An assertion that follows `done()` in the same callback still counts.
      const done = (error?: unknown): void => (error ? fail(error) : void setImmediate(() => end()));
      done.fail = (error: unknown): void => fail(error ?? new HostError("Failed"));
      const takesDone = framework !== "vitest" && body.length > given.length;
      this.interrupt = end;
      try {
        const result: unknown = Reflect.apply(body, self, takesDone ? [...given, done] : given);
        if (isThenable(result)) whenSettled(result, takesDone ? () => {} : end, fail);
        else if (!takesDone) return end(result);
      } catch (error) {
        return fail(error);
      }
      // Node exits after all unless the listener leaves something on the loop.
      onIdle(() => setImmediate(() => giveUp({ kind: "never-settles", frames: [] })));
      if (heedsTimeouts && timeout > 0 && timeout < LONGEST_TIMEOUT && !isOver)
        timer = setTimeout(
          () => giveUp({ kind: "timeout", frames: [], seconds: timeout / 1000 }),
          timeout,
        ).unref();
    });
  }
}
