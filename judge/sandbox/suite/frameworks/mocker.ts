// What `jest` and `vi` have in common: mocked modules, and fake timers.
import path from "node:path";
import { HostError, host } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";

type Clock = ReturnType<ReturnType<typeof import("../libraries/timers.ts").withGlobal>["install"]>;

interface ModuleMocker {
  mock(specifier: string, factory?: unknown): void;
  unmock(specifier: string): void;
  resetModules(): void;
}

/** `automock` gives an object of the same shape, whose functions are spies. */
export function moduleMocker(
  { registry, caller, load }: Toolkit,
  automock: (actual: unknown) => unknown,
): ModuleMocker {
  return {
    mock(specifier, factory) {
      const importer = caller();
      const name = registry.resolve(specifier, importer);
      const stem = (file: string): string => path.posix.parse(file).name;
      const manual = load.modules.find(
        (own) => own.name.includes("/__mocks__/") && stem(own.name) === stem(name),
      );
      const make = (): unknown => {
        if (typeof factory === "function")
          return factory(() => registry.importLater(specifier, importer, true));
        return manual
          ? registry.load(manual).module.exports
          : automock(registry.requireActual(specifier, importer));
      };
      registry.mocks.set(name, { make });
    },
    unmock: (specifier) => void registry.mocks.delete(registry.resolve(specifier, caller())),
    resetModules() {
      registry.loaded = new Map();
      if (load.framework === "jest") for (const mock of registry.mocks.values()) mock.made = undefined;
    },
  };
}

interface TimerOptions {
  now?: number | Date;
  toFake?: string[];
  doNotFake?: string[];
  timerLimit?: number;
  advanceTimers?: boolean | number;
  shouldAdvanceTime?: boolean;
}

export function fakeTimers({
  libraries,
  load,
  trusting,
}: Toolkit): Record<string, (...values: never[]) => unknown> {
  let installed: Clock | undefined;
  const RealDate = host.Date;
  const clock = (): Clock => {
    if (!installed) throw new HostError("The timers are not faked. Call useFakeTimers first");
    return installed;
  };
  const useRealTimers = (): void => trusting(() => (installed = void installed?.uninstall()));
  function useFakeTimers(given?: TimerOptions | string): void {
    const options = typeof given === "object" ? given : {};
    const now = options.now ?? installed?.now ?? RealDate.now();
    useRealTimers();
    const timers = libraries.get("timers").withGlobal(host);
    // Node's own streams need `nextTick`. Jest can fake it only because its tests get a copy of `process`.
    const kept = [
      "nextTick",
      ...(load.framework === "vitest" ? ["queueMicrotask"] : []),
      ...(options.doNotFake ?? []),
    ];
    const toFake = (options.toFake ?? Object.keys(timers.timers)).filter((name) => !kept.includes(name));
    const shouldAdvanceTime = Boolean(options.advanceTimers ?? options.shouldAdvanceTime);
    const settings = {
      now,
      toFake: toFake as never,
      loopLimit: options.timerLimit ?? 100_000,
      shouldAdvanceTime,
    };
    trusting(() => (installed = timers.install({ ...settings, shouldClearNativeTimers: true })));
  }
  return {
    useFakeTimers,
    useRealTimers,
    advanceTimersByTime: (time: number) => void clock().tick(time),
    advanceTimersByTimeAsync: (time: number) => clock().tickAsync(time),
    advanceTimersToNextTimer(steps: number = 1) {
      for (let step = 0; step < steps; step++) void (clock().next(), clock().tick(0));
    },
    advanceTimersToNextTimerAsync: () =>
      clock()
        .nextAsync()
        .then(() => clock().tick(0)),
    runAllTimers: () => void clock().runAll(),
    runAllTimersAsync: () => clock().runAllAsync(),
    runOnlyPendingTimers: () => void clock().runToLast(),
    runOnlyPendingTimersAsync: () => clock().runToLastAsync(),
    runAllTicks: () => void clock().runMicrotasks(),
    clearAllTimers: () => void installed?.reset(),
    getTimerCount: () => clock().countTimers(),
    setSystemTime(now: number | Date) {
      if (!installed && load.framework === "vitest") useFakeTimers({ toFake: ["Date"] });
      clock().setSystemTime(typeof now === "string" ? new RealDate(now) : now);
    },
    getRealSystemTime: () => RealDate.now(),
    isFakeTimers: () => installed !== undefined,
    now: () => installed?.now ?? RealDate.now(),
  };
}

/** A function that returns nothing returns the whole object, so that calls can be chained. */
export function chaining(members: Record<string, Function>): object {
  const chained = Object.entries(members).map(([name, member]) => [
    name,
    (...values: unknown[]) => member(...values) ?? all,
  ]);
  const all: object = Object.fromEntries(chained);
  return all;
}
