// The clock that the submission's timers, dates and stopwatches go by. It moves while the code computes or
// sleeps, and stands while it waits for a core, so a busy machine changes nothing that the code can see.
// Our own realm has a `Date` of its own, which keeps the real time.
import vm from "node:vm";
import { builtInModule, descriptorOf, host, hostArray, process } from "./host.ts";

/** Asking the kernel takes a microsecond, and some loops read the clock in every round. */
const SAMPLE_MILLISECONDS = 0.2;

const { cpuUsage, uptime } = process;
const { bigint: realNanoseconds } = process.hrtime;

const wallTime = (): number => 1000 * uptime();

/** Of all threads, in milliseconds. */
export function processorTime(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** When the clock was last moved. */
let moved = { time: 0, wall: wallTime(), processor: processorTime() };
let sampled = { time: 0, wall: moved.wall };
let latest = 0;
/** What each clock showed when this one showed 0. */
const origins = { date: 0, stopwatch: 0, nanoseconds: 0n };
/** Under instant timers, computing takes no time. */
let isInstant = false;
let isDateFixed = false;

/** In milliseconds. Only differences have a meaning. */
export function elapsedTime(): number {
  if (isInstant) return latest;
  const wall = wallTime();
  if (wall - sampled.wall > SAMPLE_MILLISECONDS)
    sampled = { wall, time: moved.time + Math.min(wall - moved.wall, processorTime() - moved.processor) };
  return (latest = Math.max(latest, sampled.time + wall - sampled.wall));
}

/** For the time that the code sleeps. */
export function moveClockTo(time: number): void {
  latest = Math.max(time, elapsedTime());
  if (isInstant) return;
  moved = { time: latest, wall: wallTime(), processor: processorTime() };
  sampled = moved;
}

/** For work of the judge's own, in the middle of the submission's. */
export function offTheClock(work: () => void): void {
  const time = elapsedTime();
  work();
  if (isInstant) return;
  moved = { time, wall: wallTime(), processor: processorTime() };
  sampled = moved;
}

export const hasInstantTimers = (): boolean => isInstant;
export const currentMoment = (): number => Math.floor(origins.date + (isDateFixed ? 0 : elapsedTime()));

export function setMoment(moment: number): void {
  origins.date = moment - (isDateFixed ? 0 : elapsedTime());
}

/** For each context. */
export function restartClock(moment: number = Date.now()): void {
  if (isInstant) latest = 0;
  else {
    const elapsed = elapsedTime();
    origins.stopwatch = wallTime() - elapsed;
    origins.nanoseconds = realNanoseconds() - BigInt(Math.round(elapsed * 1e6));
  }
  setMoment(moment);
}

/** A proxy keeps the function's name and properties. */
function replace(
  owner: object,
  name: string,
  instead: (values: unknown[], original: Function) => unknown,
): void {
  const apply = (original: Function, _: unknown, values: unknown[]): unknown => instead(values, original);
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

/** Without a date, a formatter shows the present. */
function takeOverFormatters(): void {
  const { prototype } = host.Intl.DateTimeFormat;
  const withMoment = (format: Function): Function =>
    new Proxy(format, {
      apply: (target, holder, values) =>
        Reflect.apply(target, holder, [values[0] === undefined ? currentMoment() : values[0]]),
    });
  const { get: boundFormat } = Object.getOwnPropertyDescriptor(prototype, "format")!;
  Object.defineProperty(prototype, "format", {
    get() {
      return withMoment(boundFormat!.call(this));
    },
  });
  Reflect.set(prototype, "formatToParts", withMoment(prototype.formatToParts));
}

/** For a plan that sets the date, or has instant timers. It holds for as long as the process lives. */
export function controlClock(withInstantTimers: boolean): void {
  [isInstant, isDateFixed] = [withInstantTimers, !withInstantTimers];
  takeOverFormatters();
}

/** A proxy would make every date several times slower, so this is a function of the submission's realm. */
const MAKE_DATE = `"use strict"; (RealDate, now, construct) => function Date() {
  if (!new.target) return String(new RealDate(now()));
  if (new.target === Date) return arguments.length > 0 ? construct(RealDate, arguments) : new RealDate(now());
  return construct(RealDate, arguments.length > 0 ? arguments : [now()], new.target);
}`;

function takeOverDate(): void {
  const RealDate = host.Date;
  replace(RealDate, "now", currentMoment);
  const ownDate = vm.runInThisContext(MAKE_DATE, "date")(RealDate, currentMoment, host.Reflect.construct);
  host.Date = RealDate.prototype.constructor = Object.defineProperties(
    ownDate,
    Object.getOwnPropertyDescriptors(RealDate),
  );
}

const stopwatch = (): number => origins.stopwatch + elapsedTime();
let hasPerformance = false;

/** Node is slow to load `performance`, so this waits until the submission asks for it. */
export function takeOverPerformance(): void {
  if (hasPerformance) return;
  hasPerformance = true;
  const { performance } = builtInModule("node:perf_hooks");
  replace(performance, "now", stopwatch);
  if (isInstant)
    Object.defineProperty(performance, "timeOrigin", { get: () => origins.date, configurable: true });
}

function takeOverStopwatches(): void {
  const nanoseconds = (): bigint => origins.nanoseconds + BigInt(Math.round(elapsedTime() * 1e6));
  replace(process, "uptime", () => stopwatch() / 1000);
  replace(process.hrtime, "bigint", nanoseconds);
  replace(process, "hrtime", (values) => {
    const since = (values[0] ?? [0, 0]) as [number, number];
    const passed = nanoseconds() - BigInt(since[0]) * 1_000_000_000n - BigInt(since[1]);
    return hostArray([Number(passed / 1_000_000_000n), Number(passed % 1_000_000_000n)]);
  });
  const descriptor = descriptorOf(host, "performance")!;
  const get = (): unknown => {
    takeOverPerformance();
    return descriptor.get!.call(host);
  };
  Object.defineProperty(host, "performance", { ...descriptor, get });
}

export function takeOverClocks(): void {
  takeOverDate();
  takeOverStopwatches();
  // This is the one way to sleep without a timer.
  replace(host.Atomics, "wait", (values, original) => {
    const start = elapsedTime();
    const result: unknown = Reflect.apply(original, undefined, values);
    if (result === "timed-out" && !isInstant) moveClockTo(start + (Number(values[3]) || 0));
    return result;
  });
}
