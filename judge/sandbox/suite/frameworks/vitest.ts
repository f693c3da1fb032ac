import { HostPromise, host, process, setTimeout } from "../../child/host.ts";
import { STAND_IN } from "../stand-in.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { fakeTimers } from "./fake-timers.ts";
import { chaining, moduleMocker } from "./mocker.ts";
import { type Register, fail, registrationFor, skipOwnTest } from "./registration.ts";
import { inlineSnapshots } from "./snapshots.ts";
import { tablesFor } from "./tables.ts";
import { automockWith } from "./vitest-automock.ts";
import { testingLibrary } from "./testing-library.ts";
import { extended } from "./vitest-fixtures.ts";

const WAITING = { timeout: 1000, interval: 50 };

type Waiting = number | Partial<typeof WAITING>;

/** Looks until that throws no error. `onPause` moves a fake clock along. */
async function waitFor(
  look: () => unknown,
  given?: Waiting,
  onPause?: (time: number) => void,
): Promise<unknown> {
  const { timeout, interval } = { ...WAITING, ...(typeof given === "number" ? { timeout: given } : given) };
  for (let waited = 0; ; waited += interval) {
    onPause?.(interval);
    try {
      return await look();
    } catch (error) {
      if (waited >= timeout) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, interval));
  }
}

/** `expect.poll`. It collects the words of an assertion, and tries that on each new value. */
function polling(assertion: () => Promise<unknown>, options?: Waiting): unknown {
  return new Proxy(() => {}, {
    get: (_, key: string) => {
      if (key === "not") return polling(async () => Reflect.get((await assertion()) as object, key), options);
      const check = async (values: unknown[]): Promise<unknown> =>
        ((await assertion()) as Record<string, Function>)[key]!(...values);
      return (...values: unknown[]) => HostPromise.resolve(waitFor(() => check(values), options));
    },
  });
}

function viObject(toolkit: Toolkit): object {
  const { libraries, registry, tree, caller, trusting } = toolkit;
  const { spies } = libraries.get("vitest");
  const automock = (actual: unknown, options?: unknown): unknown => automockWith(toolkit, actual, options);
  const { mock, unmock, resetModules } = moduleMocker(toolkit, automock);
  const timers = fakeTimers(toolkit);
  const wait = (look: () => unknown, options?: Waiting): Promise<unknown> =>
    HostPromise.resolve(
      waitFor(look, options, (time) => timers.isFakeTimers!() && timers.advanceTimersByTime!(time)),
    );
  const stubs = { globals: new Map<string, unknown>(), envs: new Map<string, unknown>() };
  const stub = (owner: object, kept: Map<string, unknown>) => (name: string, value: unknown) => {
    if (!kept.has(name)) kept.set(name, Reflect.get(owner, name));
    trusting(() => Reflect.set(owner, name, value));
  };
  const unstub = (owner: object, kept: Map<string, unknown>) => () => {
    for (const [name, value] of kept)
      trusting(() =>
        value === undefined ? Reflect.deleteProperty(owner, name) : Reflect.set(owner, name, value),
      );
    kept.clear();
  };
  const chained = chaining({
    ...timers,
    ...{ mock, doMock: mock, unmock, doUnmock: unmock, resetModules },
    clearAllMocks: spies.clearAllMocks,
    resetAllMocks: spies.resetAllMocks,
    restoreAllMocks: spies.restoreAllMocks,
    stubGlobal: stub(host, stubs.globals),
    unstubAllGlobals: unstub(host, stubs.globals),
    stubEnv: stub(process.env, stubs.envs),
    unstubAllEnvs: unstub(process.env, stubs.envs),
    setConfig: ({ testTimeout }: { testTimeout?: number }) =>
      void (tree.root.timeout = testTimeout ?? tree.root.timeout),
  });
  return Object.assign(chained, {
    fn: spies.fn,
    spyOn: spies.spyOn,
    isMockFunction: spies.isMockFunction,
    mocked: (value: unknown) => value,
    hoisted: (make: () => unknown) => make(),
    importActual: (specifier: string) => registry.importLater(specifier, caller(), true),
    importMock: (specifier: string) => registry.importLater(specifier, caller(), true).then(automock),
    mockObject: automock,
    waitFor: wait,
    waitUntil: (look: () => unknown, options?: Waiting) =>
      wait(async () => (await look()) || fail("The wait has timed out"), options),
  });
}

export function vitestApi(toolkit: Toolkit): TestApi {
  const { libraries, runner, tree } = toolkit;
  const made = once(() => {
    const own = libraries.get("vitest").makeExpect((error) => runner.fail(error));
    own.expect.extend({
      ...inlineSnapshots(toolkit),
      ...(toolkit.page && testingLibrary(toolkit).matchers),
    } as never);
    const poll = (look: () => unknown, options?: Waiting): unknown =>
      polling(async () => own.expect(await look()), options);
    Object.assign(own.expect, { poll });
    return own;
  });
  const vi = once(() => viObject(toolkit));
  /** They run after all else, the last one first. */
  const onTestFinished = (body: Function): void => void runner.cleanUps.splice(finishers++, 0, body);
  const onTestFailed = (body: Function): void => onTestFinished(() => runner.hasFailed && body());
  let finishers = 0;
  let context: object | undefined;
  const members = (register: Register): object => ({
    extend: (fixtures: Record<string, unknown>) => extended(toolkit, register, fixtures),
  });
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit), members }),
      fail: () => fail,
      onTestFailed: () => onTestFailed,
      expect: () => made().expect,
      vi,
      vitest: vi,
      chai: () => libraries.get("vitest").chai,
      assert: () => libraries.get("vitest").chai.assert,
      // Types are gone when the code runs.
      expectTypeOf: () => STAND_IN,
      assertType: () => STAND_IN,
      onTestFinished: () => onTestFinished,
    },
    lifecycle: {
      argument: ({ name }) =>
        (context ??= {
          expect: made().expect,
          task: { name },
          skip: () => skipOwnTest(toolkit),
          onTestFinished,
          onTestFailed,
        }),
      enter() {
        [context, finishers] = [undefined, 0];
        made().begin(tree.fullName(runner.test!, " > "));
      },
      finish: () => made().finish(),
    },
  };
}
