// Runs registered tests one at a time, with their hooks.
import { hostObject } from "../child/host.ts";
import type { TestFailure } from "../protocol.ts";
import { TimedCall, type CallTools } from "./call.ts";
import {
  type Callback,
  DEFAULT_TIMEOUT,
  type TestGroup,
  type HookName,
  type Test,
  groupsAround,
  timeoutOf,
} from "./tree.ts";

/** Ends a test of the student's that skips itself. */
export class SkippedTest extends Error {}

/** What a framework does around a test. */
export interface Lifecycle {
  /** What a callback gets before `done`. Without it, a callback that takes a parameter gets `done` alone. */
  argument?(test: Test): unknown;
  /** Around a `describe`, or a test with its hooks. */
  enter?(scope: TestGroup | Test): void;
  leave?(scope: TestGroup | Test): void;
  /** After the test's body. It may throw, or give a promise. */
  finish?(test: Test): unknown;
}

interface RunnerTools extends CallTools {
  describeError: (error: unknown) => TestFailure;
}

export class Runner {
  lifecycle: Lifecycle = {};
  /** The test that is running, or that a `beforeAll` is running for. */
  test: Test | undefined;
  /** Runs after the test's own hooks. */
  cleanUps: Function[] = [];
  /** The test or hook that is running. */
  current: TimedCall | undefined;
  private failure: TestFailure | undefined;
  /** A callback has ended badly. A failure that lets the test go on does not set this. */
  private isStopped = false;
  /** The `this` of the running test and its hooks, where each test has its own. */
  private self: object | undefined;
  private entered: TestGroup[] = [];
  /** A hook failed, so every test in these groups does. */
  private readonly broken = new Map<TestGroup, TestFailure>();

  constructor(private readonly tools: RunnerTools) {}

  /** Fails the test, and lets it go on. The first failure counts. */
  fail(error: unknown): void {
    if (!(error instanceof SkippedTest)) this.failure ??= this.tools.describeError(error);
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  hearUncaught(error: unknown, isRejection: boolean): void {
    this.current?.hearUncaught(error, isRejection);
  }

  /** For the load, which can wait for something that never comes as well. */
  async attempt(work: () => unknown): Promise<TestFailure | undefined> {
    this.failure = undefined;
    await this.call({ body: work }, 0);
    return this.failure;
  }

  /** Ends the `describe`s that this test is not in. */
  async leaveOthers(test: Test): Promise<void> {
    const groups = groupsAround(test.group);
    this.test = test;
    for (const group of this.entered.filter((own) => !groups.includes(own)).reverse()) {
      await this.runHooks(group, "afterAll");
      this.lifecycle.leave?.(group);
    }
  }

  async run(test: Test): Promise<TestFailure | undefined> {
    const groups = groupsAround(test.group);
    const isNew = groups.filter((own) => !this.entered.includes(own));
    this.entered = groups;
    const breakage = (): TestFailure | undefined => groups.map((own) => this.broken.get(own)).find(Boolean);
    for (const group of isNew) {
      [this.failure, this.isStopped] = [undefined, false];
      this.lifecycle.enter?.(group);
      if (!breakage()) await this.runHooks(group, "beforeAll");
      if (this.failure) this.broken.set(group, this.failure);
    }
    const retries = (): number =>
      [...groups, test].findLast((own) => own.retries !== undefined)?.retries ?? 0;
    const broken = breakage();
    if (broken) return broken;
    let tries = 0;
    do await this.runWithHooks(test, groups);
    while (this.failure && !breakage() && tries++ < retries());
    return this.failure;
  }

  private async runWithHooks(test: Test, groups: TestGroup[]): Promise<void> {
    const { framework } = this.tools;
    [this.failure, this.isStopped] = [undefined, false];
    if (framework !== "mocha")
      this.self = framework === "jasmine" ? Object.create(test.group.context) : hostObject();
    this.lifecycle.enter?.(test);
    for (const group of groups) await this.runHooks(group, "beforeEach");
    if (!this.isStopped) await this.runBody(test);
    for (const group of groups.toReversed()) await this.runHooks(group, "afterEach");
    for (const body of this.cleanUps.splice(0).reverse())
      await this.call({ body: () => body() }, DEFAULT_TIMEOUT);
    this.lifecycle.leave?.(test);
    this.self = undefined;
  }

  private async runBody(test: Test): Promise<void> {
    const { finish } = this.lifecycle;
    await this.callIn(test, test.group);
    if (finish) await this.call({ body: () => finish(test) }, DEFAULT_TIMEOUT);
    if (test.isFailing)
      this.failure = this.failure
        ? undefined
        : { kind: "assertion", frames: [], message: "This test should fail, and it passed." };
  }

  private async runHooks(group: TestGroup, name: HookName): Promise<void> {
    const { framework } = this.tools;
    const isAfter = name.startsWith("after");
    const unwinds = isAfter && (framework === "vitest" || framework === "jasmine");
    for (const hook of unwinds ? group.hooks[name].toReversed() : [...group.hooks[name]]) {
      if (this.isStopped && !isAfter) return;
      const result = await this.callIn(hook, group);
      // Mocha gives up on the rest of that `describe`.
      if (!result && framework === "mocha" && this.failure) return void this.broken.set(group, this.failure);
      // Under vitest, a hook may return what undoes it.
      if (framework !== "vitest" || isAfter || typeof result?.value !== "function") continue;
      if (name === "beforeEach") this.cleanUps.push(result.value);
      else group.hooks.afterAll.unshift({ body: result.value });
    }
  }

  private callIn(callback: Callback, group: TestGroup): Promise<{ value: unknown } | undefined> {
    const given = this.lifecycle.argument ? [this.lifecycle.argument(this.test!)] : [];
    return this.call(
      callback,
      timeoutOf(callback, group) ?? DEFAULT_TIMEOUT,
      this.tools.framework === "node:test" ? given[0] : (this.self ?? group.context),
      given,
    );
  }

  /** Undefined if it ended badly. */
  private call(
    { body }: Callback,
    timeout: number,
    self?: unknown,
    given: unknown[] = [],
  ): Promise<{ value: unknown } | undefined> {
    return new Promise((resolve) => {
      this.current = new TimedCall(this.tools, (ending) => {
        if ("value" in ending) return resolve(ending);
        this.isStopped = true;
        if ("error" in ending) this.fail(ending.error);
        else this.failure ??= ending.failure;
        resolve(undefined);
      });
      this.current.start(body, self, given, timeout);
    });
  }
}
