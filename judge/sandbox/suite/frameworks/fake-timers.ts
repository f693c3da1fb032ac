// The fake timers of `jest` and `vi`.
import { HostError, host, process } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";

type Clock = ReturnType<ReturnType<typeof import("../libraries/timers.ts").withGlobal>["install"]>;

const RealDate = host.Date;
const { nextTick } = process;

export interface TimerOptions {
  now?: number | Date;
  toFake?: string[];
  doNotFake?: string[];
  timerLimit?: number;
  advanceTimers?: boolean | number;
  shouldAdvanceTime?: boolean;
  legacyFakeTimers?: boolean;
}

/** Node's own streams need the real `nextTick`. So a callback goes to both, and the first to get there runs it. */
function shareTicks(clock: Clock): void {
  process.nextTick = (callback: Function, ...values: unknown[]): void => {
    let hasRun = false;
    const run = (): void => void (hasRun || ((hasRun = true), callback(...values)));
    Reflect.get(clock, "nextTick")(run);
    nextTick(run);
  };
}

export function fakeTimers({ libraries, load, trusting }: Toolkit): Record<string, Function> {
  const isVitest = load.framework === "vitest";
  let installed: Clock | undefined;
  /** Jest only warns where the timers are real. */
  const clock = (): Clock | undefined => {
    if (!installed && isVitest) throw new HostError("The timers are not faked. Call useFakeTimers first");
    return installed;
  };
  function useRealTimers(): void {
    if (!installed) return;
    process.nextTick = nextTick;
    trusting(() => (installed = void installed!.uninstall()));
  }
  function useFakeTimers(given?: TimerOptions | string): void {
    const options = typeof given === "object" ? given : {};
    const now = options.now ?? installed?.now ?? RealDate.now();
    useRealTimers();
    const timers = libraries.get("timers").withGlobal(host);
    const kept = options.doNotFake ?? (isVitest && !options.toFake ? ["nextTick", "queueMicrotask"] : []);
    const wanted = (options.toFake ?? Object.keys(timers.timers)).filter((name) => !kept.includes(name));
    const settings = {
      now,
      toFake: wanted.filter((name) => name !== "nextTick") as never,
      loopLimit: options.timerLimit ?? (isVitest ? 10_000 : 100_000),
      shouldAdvanceTime: Boolean(options.advanceTimers ?? options.shouldAdvanceTime),
      shouldClearNativeTimers: true,
    };
    trusting(() => (installed = timers.install(settings)));
    if (wanted.includes("nextTick")) shareTicks(installed!);
  }
  return {
    useFakeTimers,
    useRealTimers,
    advanceTimersByTime: (time: number) => void clock()?.tick(time),
    advanceTimersByTimeAsync: (time: number) => clock()?.tickAsync(time),
    advanceTimersToNextTimer(steps: number = 1) {
      for (let step = 0; step < (isVitest ? 1 : steps); step++) void (clock()?.next(), clock()?.tick(0));
    },
    async advanceTimersToNextTimerAsync(steps: number = 1) {
      for (let step = 0; step < (isVitest ? 1 : steps); step++)
        void (await clock()?.nextAsync(), clock()?.tick(0));
    },
    runAllTimers: () => void clock()?.runAll(),
    runAllTimersAsync: () => clock()?.runAllAsync(),
    runOnlyPendingTimers: () => void clock()?.runToLast(),
    runOnlyPendingTimersAsync: () => clock()?.runToLastAsync(),
    runAllTicks: () => void clock()?.runMicrotasks(),
    clearAllTimers: () => void installed?.reset(),
    getTimerCount: () => clock()?.countTimers() ?? 0,
    setSystemTime(now: number | Date | string) {
      if (!installed && isVitest) useFakeTimers({ toFake: ["Date"] });
      installed?.setSystemTime(typeof now === "string" ? new RealDate(now) : now);
    },
    getRealSystemTime: () => RealDate.now(),
    getMockedSystemTime: () => (installed ? new RealDate(installed.now) : null),
    isFakeTimers: () => installed !== undefined,
    now: () => installed?.now ?? RealDate.now(),
  };
}
