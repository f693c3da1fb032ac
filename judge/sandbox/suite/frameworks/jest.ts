import { HostError, host } from "../../child/host.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { chaining, fakeTimers, moduleMocker } from "./mocker.ts";
import { registrationFor } from "./registration.ts";
import { inlineSnapshots } from "./snapshots.ts";
import { tablesFor } from "./tables.ts";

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

function jestObject(toolkit: Toolkit): object {
  const { libraries, registry, tree, caller } = toolkit;
  const spies = new (libraries.get("jest").ModuleMocker)(host);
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
  const chained = chaining({
    ...fakeTimers(toolkit),
    ...{ mock, doMock: mock, unstable_mockModule: mock, unmock, dontMock: unmock, resetModules },
    setMock: (specifier: string, exports: unknown) => mock(specifier, () => exports),
    clearAllMocks: () => spies.clearAllMocks(),
    resetAllMocks: () => spies.resetAllMocks(),
    restoreAllMocks: () => spies.restoreAllMocks(),
    setTimeout: (timeout: number) => void (tree.root.timeout = timeout),
    retryTimes: () => {},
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
  return Object.assign(chained, {
    fn: spies.fn.bind(spies),
    spyOn: spies.spyOn.bind(spies),
    replaceProperty: spies.replaceProperty.bind(spies),
    isMockFunction: spies.isMockFunction.bind(spies),
    mocked: (value: unknown) => value,
    requireActual: (specifier: string) => registry.requireActual(specifier, caller()),
    requireMock: (specifier: string) => registry.require(specifier, caller()),
    createMockFromModule: (specifier: string) => automock(registry.requireActual(specifier, caller())),
  });
}

export function jestApi(toolkit: Toolkit): TestApi {
  let isUsed = false;
  const expect = once(() => {
    const { expect: real } = toolkit.libraries.get("jest");
    real.extend(inlineSnapshots(toolkit) as never);
    isUsed = true;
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
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit) }),
      expect,
      jest: once(() => jestObject(toolkit)),
      assert: () => toolkit.loadBuiltIn("assert"),
    },
    lifecycle: {
      enter: () => void (isUsed && expect().extractExpectedAssertionsErrors()),
      finish() {
        const [unmet] = isUsed ? expect().extractExpectedAssertionsErrors() : [];
        if (unmet) throw unmet.error;
      },
    },
  };
}
