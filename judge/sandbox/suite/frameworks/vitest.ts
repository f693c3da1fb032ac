import { HostPromise, host, hostObject, isObject, process, setTimeout } from "../../child/host.ts";
import { STAND_IN } from "../stand-in.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { chaining, fakeTimers, moduleMocker } from "./mocker.ts";
import { registrationFor, skipOwnTest } from "./registration.ts";
import { inlineSnapshots } from "./snapshots.ts";
import { tablesFor } from "./tables.ts";

const WAITING = { timeout: 1000, interval: 50 };

async function waitFor(look: () => unknown, given?: number | Partial<typeof WAITING>): Promise<unknown> {
  const { timeout, interval } = { ...WAITING, ...(typeof given === "number" ? { timeout: given } : given) };
  for (let waited = 0; ; waited += interval) {
    try {
      return await look();
    } catch (error) {
      if (waited >= timeout) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, interval));
  }
}

function viObject(toolkit: Toolkit): object {
  const { libraries, registry, tree, caller, trusting } = toolkit;
  const { spies } = libraries.get("vitest");
  const automock = (actual: unknown, seen = new Map<unknown, unknown>()): unknown => {
    if (seen.has(actual) || !isObject(actual)) return seen.get(actual) ?? actual;
    if (Array.isArray(actual)) return new host.Array();
    const prototypeMembers = Object.getOwnPropertyNames(actual.prototype ?? {}).filter(
      (name) => name !== "constructor",
    );
    const mock = typeof actual === "function" ? spies.createMockInstance({ prototypeMembers }) : hostObject();
    seen.set(actual, mock);
    for (const key of Object.keys(actual)) Reflect.set(mock, key, automock(actual[key], seen));
    return mock;
  };
  const { mock, unmock, resetModules } = moduleMocker(toolkit, automock);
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
    ...fakeTimers(toolkit),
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
    waitFor: (...values: Parameters<typeof waitFor>) => HostPromise.resolve(waitFor(...values)),
  });
}

export function vitestApi(toolkit: Toolkit): TestApi {
  const { libraries, runner } = toolkit;
  const made = once(() => {
    const own = libraries.get("vitest").makeExpect();
    own.expect.extend(inlineSnapshots(toolkit) as never);
    return own;
  });
  const vi = once(() => viObject(toolkit));
  const onTestFinished = (body: Function): void => void runner.cleanUps.push(body);
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit) }),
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
      argument: ({ name }) => ({
        expect: made().expect,
        task: { name },
        skip: () => skipOwnTest(toolkit),
        onTestFinished,
      }),
      enter: () => made().begin(),
      finish: () => made().finish(),
    },
  };
}
