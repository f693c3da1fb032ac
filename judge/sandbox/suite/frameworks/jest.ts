import { HostError, host } from "../../child/host.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { type TimerOptions, fakeTimers } from "./fake-timers.ts";
import { chaining, moduleMocker } from "./mocker.ts";
import { fail, registrationFor } from "./registration.ts";
import { inlineSnapshots } from "./snapshots.ts";
import { tablesFor } from "./tables.ts";
import { testingLibrary } from "./testing-library.ts";

/** Jest 30 has dropped these, and most courses were written for an earlier one. */
const ALIASES = {
  toBeCalled: "toHaveBeenCalled",
  toBeCalledTimes: "toHaveBeenCalledTimes",
  toBeCalledWith: "toHaveBeenCalledWith",
  lastCalledWith: "toHaveBeenLastCalledWith",
  nthCalledWith: "toHaveBeenNthCalledWith",
  toReturn: "toHaveReturned",
  toReturnTimes: "toHaveReturnedTimes",
  toReturnWith: "toHaveReturnedWith",
  lastReturnedWith: "toHaveLastReturnedWith",
  nthReturnedWith: "toHaveNthReturnedWith",
  toThrowError: "toThrow",
};

const LEGACY_TIMERS = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate"];

function jestObject(toolkit: Toolkit): object {
  const { libraries, registry, tree, caller } = toolkit;
  const spies = new (libraries.get("jest-tools").ModuleMocker)(host);
  const automock = (actual: unknown): unknown => {
    const metadata = spies.getMetadata(actual);
    if (!metadata) throw new HostError("This module cannot be mocked without a factory");
    return spies.generateFromMetadata(metadata);
  };
  const { mock, unmock, resetModules } = moduleMocker(toolkit, automock);
  const isolate = (): (() => void) => {
    const outer = registry.loaded;
    registry.loaded = new Map();
    return () => void (registry.loaded = outer);
  };
  const timers = fakeTimers(toolkit);
  const chained = chaining({
    ...timers,
    useFakeTimers(options?: TimerOptions | string) {
      const isLegacy = options === "legacy" || (typeof options === "object" && options.legacyFakeTimers);
      timers.useFakeTimers!(isLegacy ? { toFake: LEGACY_TIMERS } : options);
      // The legacy timers are spies. The clock needs the marks that it left on its own.
      for (const name of isLegacy ? LEGACY_TIMERS : [])
        Reflect.set(host, name, Object.assign(spies.fn(Reflect.get(host, name)), Reflect.get(host, name)));
    },
    ...{ mock, doMock: mock, unstable_mockModule: mock, unmock, dontMock: unmock, resetModules },
    setMock: (specifier: string, exports: unknown) => mock(specifier, () => exports),
    clearAllMocks: () => spies.clearAllMocks(),
    resetAllMocks: () => spies.resetAllMocks(),
    restoreAllMocks: () => spies.restoreAllMocks(),
    setTimeout: (timeout: number) => void (tree.root.timeout = timeout),
    retryTimes: (count: number) => void (tree.current.retries = count),
    isolateModules(work: () => void) {
      const end = isolate();
      try {
        work();
      } finally {
        end();
      }
    },
    isolateModulesAsync: (work: () => Promise<void>) =>
      ((end) => Promise.resolve(work()).finally(end))(isolate()),
  });
  const automocks = new Map<string, unknown>();
  const createMockFromModule = (specifier: string): unknown =>
    automock(registry.requireActual(specifier, caller()));
  return Object.assign(chained, {
    fn: spies.fn.bind(spies),
    spyOn: spies.spyOn.bind(spies),
    replaceProperty: spies.replaceProperty.bind(spies),
    isMockFunction: spies.isMockFunction.bind(spies),
    mocked: (value: unknown) => value,
    requireActual: (specifier: string) => registry.requireActual(specifier, caller()),
    requireMock(specifier: string) {
      const name = registry.resolve(specifier, caller());
      if (registry.mocks.has(name)) return registry.require(specifier, caller());
      if (!automocks.has(name)) automocks.set(name, createMockFromModule(specifier));
      return automocks.get(name);
    },
    createMockFromModule,
  });
}

export function jestApi(toolkit: Toolkit): TestApi {
  const { runner, tree } = toolkit;
  let isUsed = false;
  const expect = once(() => {
    const { expect: real } = toolkit.libraries.get("jest");
    real.extend({
      ...inlineSnapshots(toolkit),
      ...(toolkit.page && testingLibrary(toolkit).matchers),
    } as never);
    isUsed = true;
    Object.defineProperty(real.getState(), "currentTestName", {
      get: () => runner.test && tree.fullName(runner.test),
    });
    const withAliases = (matchers: Record<string, unknown>): void => {
      for (const [alias, name] of Object.entries(ALIASES)) matchers[alias] ??= matchers[name];
      for (const name of ["not", "resolves", "rejects"])
        if (matchers[name]) withAliases(matchers[name] as typeof matchers);
    };
    const apply = (target: Function, self: unknown, values: unknown[]): unknown => {
      const matchers = Reflect.apply(target, self, values);
      withAliases(matchers);
      return matchers;
    };
    const needsAliases = toolkit.load.modules.some(
      ({ side, code }) => side === "tests" && Object.keys(ALIASES).some((own) => code.includes(own)),
    );
    return needsAliases ? new Proxy<typeof real>(real, { apply }) : real;
  });
  /** Also starts the count anew. */
  const unmetCount = (): Error | undefined =>
    isUsed ? expect().extractExpectedAssertionsErrors()[0]?.error : undefined;
  function checkCount(): void {
    const error = unmetCount();
    if (error) throw error;
  }
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit) }),
      expect,
      jest: once(() => jestObject(toolkit)),
      fail: () => fail,
      assert: () => toolkit.loadBuiltIn("assert"),
    },
    lifecycle: {
      enter(scope) {
        unmetCount();
        // Assertions in hooks count too.
        if ("body" in scope) runner.cleanUps.push(checkCount);
      },
    },
  };
}
