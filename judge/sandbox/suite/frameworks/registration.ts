// `describe`, `it` and the hooks, with the modifiers of all frameworks.
import { HostError, isObject } from "../../child/host.ts";
import { SkippedTest } from "../runner.ts";
import type { TestApi, Toolkit } from "../toolkit.ts";
import { type TestGroup, HOOKS, type HookName, type Mode, type Test } from "../tree.ts";

export type Register = (...values: unknown[]) => unknown;

export interface Dialect {
  /** Makes `.each` of a function that registers, or vitest's `.for`, which does not spread a row. */
  each: (register: Register, isGroup: boolean, isFor?: boolean) => unknown;
  /** The `this` of a `describe`, and what `it` and `describe` return. */
  handle?: (owner: TestGroup | Test) => unknown;
  /** Takes a test that is registered while another runs. */
  subtest?: Register;
  /** More members of a function that registers tests. */
  members?: (register: Register) => object;
}

/** A teacher's test counts whether it skips itself or not. */
export function skipOwnTest({ load }: Toolkit): void {
  if (load.runsSkipped === "none") throw new SkippedTest();
}

/** Jest had this up to its version 26. Tests call it where an error should have come. */
export function fail(reason: unknown = "Failed"): never {
  throw Object.assign(new HostError(String(isObject(reason) ? reason.message : reason)), {
    name: "AssertionError",
  });
}

const titleOf = (name: unknown): string => (typeof name === "function" ? String(name.name) : String(name));

/** After the name come a function, and a timeout or options, in either order. */
export function readArguments(
  values: unknown[],
  given: Mode,
): { name: string; body: unknown; mode: Mode; timeout?: number; retries?: number; isFailing: boolean } {
  // node:test may leave the name out.
  const hasName = typeof values[0] !== "object" && (typeof values[0] !== "function" || values.length > 1);
  const rest = values.slice(hasName ? 1 : 0);
  const options =
    rest.find((own): own is Record<string, unknown> => typeof own === "object" && isObject(own)) ?? {};
  const timeout = rest.find((own) => typeof own === "number") ?? options.timeout;
  return {
    name: titleOf(hasName ? values[0] : (values.at(-1) ?? "")),
    body: rest.find((own) => typeof own === "function"),
    mode: options.todo ? "todo" : options.skip && given === "run" ? "skip" : given,
    timeout: typeof timeout === "number" ? timeout : undefined,
    retries: typeof options.retry === "number" ? options.retry : undefined,
    isFailing: options.fails === true,
  };
}

function registrar(
  toolkit: Toolkit,
  dialect: Dialect,
  isGroup: boolean,
  given: Mode,
  isFailing = false,
): Register {
  const { tree } = toolkit;
  const register: Register = (...values) => {
    if (tree.isClosed && dialect.subtest && given === "run") return dialect.subtest(...values);
    const { name, body, mode, timeout, retries, ...read } = readArguments(values, given);
    const self = (group: TestGroup): unknown => {
      Object.assign(group, { timeout, retries });
      return dialect.handle?.(group);
    };
    const made = isGroup
      ? tree.addGroup(name, mode, body, self)
      : Object.assign(tree.addTest(name, mode, body, timeout), {
          retries,
          isFailing: isFailing || read.isFailing,
        });
    return dialect.handle?.(made);
  };
  const like = (mode: Mode, fails = isFailing): Register => registrar(toolkit, dialect, isGroup, mode, fails);
  const skipped = given === "run" ? "skip" : given;
  const modifiers: Record<string, () => unknown> = {
    only: () => register,
    concurrent: () => register,
    sequential: () => register,
    shuffle: () => register,
    skip: () => like(skipped),
    todo: () => like("todo"),
    failing: () => like(given, true),
    fails: () => like(given, true),
    skipIf: () => (condition: unknown) => like(condition ? skipped : given),
    runIf: () => (condition: unknown) => like(condition ? given : skipped),
    each: () => dialect.each(register, isGroup),
    for: () => dialect.each(register, isGroup, true),
  };
  // A course may add a modifier of its own, or replace one.
  for (const [name, get] of Object.entries(modifiers))
    Object.defineProperty(register, name, {
      get,
      set(value) {
        Object.defineProperty(register, name, { value, writable: true });
      },
      configurable: true,
    });
  return isGroup ? register : Object.assign(register, dialect.members?.(register));
}

export function registrationFor(toolkit: Toolkit, dialect: Dialect): TestApi["members"] {
  const [it, xit, describe, xdescribe] = [false, true].flatMap((isGroup) =>
    (["run", "x"] as const).map((mode) => registrar(toolkit, dialect, isGroup, mode)),
  );
  const hook =
    (name: HookName): Register =>
    (...values) => {
      const { body, timeout } = readArguments(["", ...values], "run");
      toolkit.tree.addHook(name, body, timeout);
    };
  const hooks = Object.fromEntries(HOOKS.map((name) => [name, hook(name)]));
  const all = {
    ...{ it, test: it, specify: it, fit: it, xit, xtest: xit, xspecify: xit },
    ...{ describe, context: describe, suite: describe, fdescribe: describe, xdescribe, xcontext: xdescribe },
    ...{ ...hooks, before: hooks.beforeAll, after: hooks.afterAll },
    ...{
      suiteSetup: hooks.beforeAll,
      setup: hooks.beforeEach,
      teardown: hooks.afterEach,
      suiteTeardown: hooks.afterAll,
    },
  };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, () => value]));
}
