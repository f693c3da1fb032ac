// Jasmine's own expectations, spies and clock, without its runner.
import { HostError, host, isObject } from "../../child/host.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { fail, registrationFor, skipOwnTest } from "./registration.ts";
import { tablesFor } from "./tables.ts";

interface ExpectationResult {
  message: string;
  actual: unknown;
  expected: unknown;
  errorForStack?: Error;
}

const SETTINGS = {
  addMatchers: "addCustomMatchers",
  addAsyncMatchers: "addCustomAsyncMatchers",
  setDefaultSpyStrategy: "setDefaultSpyStrategy",
} as const;

export function jasmineApi(toolkit: Toolkit): TestApi {
  const { libraries, runner, tree, trusting } = toolkit;
  const { core } = libraries.get("jasmine");
  /** One number for each `describe` and test that is under way. Spies and custom matchers end with theirs. */
  const scopes = [1];
  let lastScope = 1;
  const resources = new core.RunableResources({
    getCurrentRunableId: () => scopes.at(-1),
    globalErrors: { removeOverrideListener: () => {} },
  });
  resources.initForRunable(1);

  const failWith = (message: string, values: object, stack = new HostError().stack): void =>
    runner.fail({ ...values, name: "AssertionError", operator: "equal", message, stack });
  // A failed expectation does not end a test.
  const addExpectationResult = (
    passed: boolean,
    { message, actual, expected, errorForStack }: ExpectationResult,
  ): void => (passed ? undefined : failWith(message, { actual, expected }, errorForStack?.stack));
  const optionsFor = (actual: unknown): object => ({
    actual,
    matchersUtil: resources.makeMatchersUtil(),
    customMatchers: resources.customMatchers(),
    customAsyncMatchers: resources.customAsyncMatchers(),
    addExpectationResult,
  });
  const clock = once(
    () => new core.Clock(host, () => new core.DelayedFunctionScheduler(), new core.MockDate(host)),
  );
  const { spyFactory, spyRegistry } = resources;

  Object.assign(core, {
    ...Object.fromEntries(
      Object.entries(SETTINGS).map(([name, own]) => [name, resources[own].bind(resources)]),
    ),
    addCustomEqualityTester: (tester: unknown) => void resources.customEqualityTesters().push(tester),
    addCustomObjectFormatter: (formatter: unknown) => void resources.customObjectFormatters().push(formatter),
    addSpyStrategy: (name: string, make: unknown) => void (resources.customSpyStrategies()[name] = make),
    createSpy: (name: unknown, original: unknown) =>
      typeof name === "function"
        ? spyFactory.createSpy(name.name, name)
        : spyFactory.createSpy(name, original),
    createSpyObj: spyFactory.createSpyObj.bind(spyFactory),
    getEnv: () => ({
      configure: () => {},
      addReporter: () => {},
      clearReporters: () => {},
      allowRespy: spyRegistry.allowRespy.bind(spyRegistry),
    }),
    clock,
  });
  // A file can set this anywhere, also in a hook.
  Object.defineProperty(tree.root, "timeout", { get: () => core.DEFAULT_TIMEOUT_INTERVAL });
  const members = {
    jasmine: core,
    expect: (actual: unknown) => core.Expectation.factory(optionsFor(actual)),
    expectAsync: (actual: unknown) => core.Expectation.asyncFactory(optionsFor(actual)),
    throwUnless: (actual: unknown) =>
      core.Expectation.factory({
        ...optionsFor(actual),
        addExpectationResult: (passed: boolean, { message }: ExpectationResult) => passed || fail(message),
      }),
    spyOn: spyRegistry.spyOn.bind(spyRegistry),
    spyOnProperty: spyRegistry.spyOnProperty.bind(spyRegistry),
    spyOnAllFunctions: spyRegistry.spyOnAllFunctions.bind(spyRegistry),
    fail: (reason: unknown = "") => failWith(`Failed: ${isObject(reason) ? reason.message : reason}`, {}),
    pending: () => skipOwnTest(toolkit),
  };
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit) }),
      ...Object.fromEntries(Object.entries(members).map(([name, value]) => [name, () => value])),
    },
    lifecycle: {
      enter() {
        resources.initForRunable(++lastScope, scopes.at(-1));
        scopes.push(lastScope);
      },
      leave() {
        trusting(() => resources.clearForRunable(scopes.at(-1)));
        scopes.pop();
      },
    },
  };
}
