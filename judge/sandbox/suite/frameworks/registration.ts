// `describe`, `it` and the hooks, with the modifiers of all frameworks.
import { isObject } from "../../child/host.ts";
import { Skipped } from "../runner.ts";
import type { TestApi, Toolkit } from "../toolkit.ts";
import { type Group, HOOKS, type HookName, type Mode } from "../tree.ts";

type Register = (...values: unknown[]) => unknown;

export interface Dialect {
  /** Makes `.each` of a function that registers. */
  each: (register: Register, isGroup: boolean) => unknown;
  /** The `this` of a `describe`, and what `it` and `describe` return. */
  handle?: (owner: { timeout?: number }) => unknown;
}

/** A teacher's test counts whether it skips itself or not. */
export function skipOwnTest({ load }: Toolkit): void {
  if (load.runsSkipped === "none") throw new Skipped();
}

const titleOf = (name: unknown): string => (typeof name === "function" ? String(name.name) : String(name));

/** After the name come a function, and a timeout or options, in either order. */
export function readArguments(
  values: unknown[],
  given: Mode,
): { name: string; body: unknown; mode: Mode; timeout?: number; isFailing: boolean } {
  const rest = values.length === 1 && typeof values[0] === "function" ? values : values.slice(1);
  const options =
    rest.find((own): own is Record<string, unknown> => typeof own === "object" && isObject(own)) ?? {};
  const timeout = rest.find((own) => typeof own === "number") ?? options.timeout;
  return {
    name: titleOf(values[0]),
    body: rest.find((own) => typeof own === "function"),
    mode: options.todo ? "todo" : options.skip && given === "run" ? "skip" : given,
    timeout: typeof timeout === "number" ? timeout : undefined,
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
    const { name, body, mode, timeout, ...read } = readArguments(values, given);
    const self = (group: Group): unknown => ((group.timeout = timeout), dialect.handle?.(group));
    const made = isGroup ? tree.addGroup(name, mode, body, self) : tree.addTest(name, mode, body, timeout);
    return dialect.handle?.(Object.assign(made, { isFailing: isFailing || read.isFailing }));
  };
  const like = (mode: Mode, fails = isFailing): Register => registrar(toolkit, dialect, isGroup, mode, fails);
  const skipped = given === "run" ? "skip" : given;
  const modifiers: Record<string, () => unknown> = {
    only: () => register,
    concurrent: () => register,
    sequential: () => register,
    skip: () => like(skipped),
    todo: () => like("todo"),
    failing: () => like(given, true),
    fails: () => like(given, true),
    skipIf: () => (condition: unknown) => like(condition ? skipped : given),
    runIf: () => (condition: unknown) => like(condition ? given : skipped),
    each: () => dialect.each(register, isGroup),
    for: () => (rows: unknown[]) =>
      (dialect.each(register, isGroup) as Register)(
        Array.from(rows, (row) => [row]),
        "for",
      ),
  };
  // A course may add a modifier of its own, or replace one.
  for (const [name, get] of Object.entries(modifiers))
    Object.defineProperty(register, name, {
      get,
      set: (value) => Object.defineProperty(register, name, { value, writable: true }),
      configurable: true,
    });
  return register;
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
    ...{ it, test: it, specify: it, fit: it, xit, xtest: xit },
    ...{ describe, context: describe, suite: describe, fdescribe: describe, xdescribe, xcontext: xdescribe },
    ...{ ...hooks, before: hooks.beforeAll, after: hooks.afterAll },
  };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, () => value]));
}
