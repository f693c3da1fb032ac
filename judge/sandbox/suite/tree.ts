// The tests that a file registers, as a tree of `describe`s.
import { HostError, hostObject, isThenable } from "../child/host.ts";
import {
  type Frame,
  MAX_TESTS,
  MAX_TEST_NAME,
  type RegisteredTest,
  type SuiteLoad,
} from "../suite-protocol.ts";
import type { Frames } from "./frames.ts";

export const HOOKS = ["beforeAll", "beforeEach", "afterEach", "afterAll"] as const;
export type HookName = (typeof HOOKS)[number];
/** `x` is for `xit` and its kin. */
export type Mode = "run" | "skip" | "x" | "todo";

const COMMENTS = /\/\*[^]*?\*\/|\/\/.*/g;
const EMPTY_FUNCTION = /^(async)?\s*(function\s*[\w$]*\s*\([^()]*\)|(\([^()]*\)|[\w$]+)\s*=>)\s*\{[\s;]*\}$/;
/** A test or a hook can set its timeout as it runs, which is too late for the judge. */
const SETS_TIMEOUT =
  /\bthis\)*\.timeout\((?!\))\s*([\d_.e]+(?=\s*\)))?|DEFAULT_TIMEOUT_INTERVAL\s*=\s*([\d_.e]+\b(?!\s*\*)|(?=\d))/;
/** What the judge allows where the code computes it. */
const COMPUTED_TIMEOUT = 60_000;
export const DEFAULT_TIMEOUT = 5000;
/** In seconds, for a timeout of 0. */
const ENDLESS = 1e9;
const { toString: sourceOf } = Function.prototype;

export class TooManyTests extends Error {}

/** A test or a hook. */
export interface Callback {
  body: Function;
  /** In milliseconds. 0 is for none at all. */
  timeout?: number;
  /** The timeout that its code will set. */
  laterTimeout?: number;
}

export interface TestGroup {
  name: string;
  parent?: TestGroup;
  mode: Mode;
  children: (TestGroup | Test)[];
  hooks: Record<HookName, Callback[]>;
  timeout?: number;
  retries?: number;
  /** The `this` of its callbacks. */
  context: Record<string, unknown>;
}

export interface Test extends Callback {
  name: string;
  group: TestGroup;
  mode: Mode;
  /** It passes if its body fails. */
  isFailing?: boolean;
  /** How often it runs again after a failure. */
  retries?: number;
  frame?: Frame;
}

export function groupsAround(group: TestGroup | undefined): TestGroup[] {
  return group ? [...groupsAround(group.parent), group] : [];
}

export function timeoutOf(callback: Callback, group: TestGroup): number | undefined {
  return callback.timeout ?? groupsAround(group).findLast(({ timeout }) => timeout !== undefined)?.timeout;
}

/** For a function of ours that only calls one of the teacher's. */
export const WRITTEN = new WeakMap<Function, unknown>();

function writtenOf(body: unknown): unknown {
  return typeof body === "function" && WRITTEN.has(body) ? writtenOf(WRITTEN.get(body)) : body;
}

function newGroup(name: string, mode: Mode, parent?: TestGroup): TestGroup {
  const hooks = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  return {
    name,
    parent,
    mode,
    children: [],
    hooks,
    context: parent ? Object.create(parent.context) : hostObject(),
  };
}

export class TestTree {
  readonly root = newGroup("", "run");
  /** Where the next test goes. */
  current = this.root;
  /** The functions that were registered. A submission must not read their code. */
  readonly callbacks = new WeakSet<Function>();
  /** What Jasmine sets aside to go on with the next `describe`. */
  readonly errors: unknown[] = [];
  isClosed = false;
  private readonly waiting: { group: TestGroup; fill: () => unknown }[] = [];
  private count = 0;

  constructor(
    private readonly load: SuiteLoad,
    private readonly frames: Frames,
  ) {}

  /** `self` gives the `this` of its body. */
  addGroup(
    name: string,
    mode: Mode,
    body: unknown,
    self: (group: TestGroup) => unknown = () => undefined,
  ): TestGroup {
    const group = newGroup(name, mode, this.current);
    this.admit();
    this.current.children.push(group);
    if (typeof body !== "function") return group;
    this.callbacks.add(writtenOf(body) as Function);
    const { framework } = this.load;
    const fill = (): unknown => Reflect.apply(body, self(group), framework === "node:test" ? [{ name }] : []);
    if (framework === "vitest" || framework === "node:test") this.waiting.push({ group, fill });
    else {
      this.current = group;
      try {
        fill();
      } catch (error) {
        if (framework !== "jasmine" || error instanceof TooManyTests) throw error;
        this.errors.push(error);
      } finally {
        this.current = group.parent!;
      }
    }
    return group;
  }

  addTest(name: string, mode: Mode, body: unknown, timeout?: number): Test {
    this.admit();
    const written = writtenOf(body);
    const source = typeof written === "function" ? sourceOf.call(written) : "() => {}";
    const isEmpty = EMPTY_FUNCTION.test(source.replace(COMMENTS, ""));
    const test = {
      ...this.callbackFor(body, timeout),
      name,
      group: this.current,
      mode: isEmpty ? "todo" : mode,
      frame: this.frames.inTests().find(({ file }) => file === this.load.start.at(-1)),
    };
    this.current.children.push(test);
    return test;
  }

  addHook(name: HookName, body: unknown, timeout?: number): void {
    if (typeof body === "function") this.current.hooks[name].push(this.callbackFor(body, timeout));
  }

  /** Under vitest and node:test, the body of a `describe` runs after the code around it, and may wait. */
  async fillWaiting(): Promise<void> {
    for (const { group, fill } of this.waiting.splice(0)) {
      this.current = group;
      const result = fill();
      if (isThenable(result)) await result;
      await this.fillWaiting();
    }
  }

  /** Those that count, in the order in which they run. */
  tests(group = this.root): Test[] {
    const { framework, runsSkipped } = this.load;
    const counts = ({ mode }: TestGroup | Test): boolean =>
      mode === "run" || (mode !== "todo" && (runsSkipped === "all" || runsSkipped === mode));
    const children = group.children.filter(counts);
    const ordered =
      framework === "mocha"
        ? children.toSorted((a, b) => Number("hooks" in a) - Number("hooks" in b))
        : children;
    return ordered.flatMap((child) => ("hooks" in child ? this.tests(child) : child));
  }

  fullName(test: Test, separator = " "): string {
    return [...groupsAround(test.group).slice(1), test].map(({ name }) => name).join(separator);
  }

  describe(test: Test): RegisteredTest {
    const groups = groupsAround(test.group);
    const ofCallbacks = (own: Callback[], group: TestGroup): (number | undefined)[] =>
      own.map((callback) => callback.laterTimeout ?? timeoutOf(callback, group));
    const timeouts = [
      ...ofCallbacks([test], test.group),
      ...groups.flatMap((group) => ofCallbacks(Object.values(group.hooks).flat(), group)),
    ];
    const seconds = timeouts.map((own = DEFAULT_TIMEOUT) =>
      own > 0 ? Math.min(own / 1000, ENDLESS) : ENDLESS,
    );
    return {
      names: [...groups.slice(1), test].map(({ name }) => name.slice(0, MAX_TEST_NAME)),
      seconds: timeouts.some((own) => own !== undefined) ? Math.max(...seconds) : undefined,
      frame: test.frame,
    };
  }

  private callbackFor(body: unknown, timeout: number | undefined): Callback {
    const written = writtenOf(body);
    if (typeof written !== "function") return { body: () => {} };
    this.callbacks.add(written);
    const match = SETS_TIMEOUT.exec(sourceOf.call(written));
    const number = (match?.[1] ?? match?.[2])?.replaceAll("_", "");
    return {
      body: body as Function,
      timeout,
      laterTimeout: number ? Number(number) : match ? COMPUTED_TIMEOUT : undefined,
    };
  }

  private admit(): void {
    if (this.isClosed) throw new HostError("A test cannot be registered inside another");
    if (++this.count > MAX_TESTS) throw new TooManyTests();
  }
}
