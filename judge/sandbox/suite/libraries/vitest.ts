// vitest's matchers and spies. Its `expect` is put together here, since vitest's own comes with its runner.
import * as matchers from "@vitest/expect";
import * as chai from "chai";

export * as spies from "@vitest/spy";
export { chai };

/** The build gives each library an object of its own in place of the global one. */
declare const PRIVATE: Record<symbol, object>;

/** What vitest's matchers write on the running test. */
interface RunningTest {
  type: "test";
  promises?: Promise<unknown>[];
  result: { errors: { push(error: { message: string; stack: string }): void } };
}

interface Expecting {
  expect: matchers.ExpectStatic;
  begin(name: string): void;
  /** Waits for the assertions that the test did not wait for, and rejects if any of them failed. */
  finish(): Promise<void>;
}

/** `onSoftFailure` hears of an assertion that fails and lets the test go on. */
export function makeExpect(onSoftFailure: (error: object) => void): Expecting {
  for (const plugin of [
    matchers.JestExtend,
    matchers.JestChaiExpect,
    matchers.ChaiStyleAssertions,
    matchers.JestAsymmetricMatchers,
  ])
    chai.use(plugin);
  const newTest = (): RunningTest => ({
    type: "test",
    result: {
      errors: { push: ({ message, stack }) => onSoftFailure({ name: "AssertionError", message, stack }) },
    },
  });
  let test = newTest();
  let [count, wanted]: [number, number | "some" | undefined] = [0, undefined];
  const start = (value: unknown, message?: string, isSoft = false): unknown => {
    const assertion = chai.expect(value, message);
    count++;
    chai.util.flag(assertion, "vitest-test", test);
    chai.util.flag(assertion, "soft", isSoft);
    return assertion;
  };
  const expect = ((value: unknown, message?: string) => start(value, message)) as matchers.ExpectStatic;
  Object.assign(expect, chai.expect, PRIVATE[matchers.ASYMMETRIC_MATCHERS_OBJECT], {
    assert: chai.assert,
    soft: (value: unknown, message?: string) => start(value, message, true),
    extend: (own: object) => Reflect.get(chai.expect, "extend").call(chai.expect, expect, own),
    addEqualityTesters: matchers.addCustomEqualityTesters,
    getState: () => matchers.getState(expect),
    assertions: (number: number) => void (wanted = number),
    hasAssertions: () => void (wanted = "some"),
    unreachable: (message = "This line must not be reached") => chai.assert.fail(message),
  });
  PRIVATE[matchers.GLOBAL_EXPECT] = expect;
  matchers.setState({ assertionCalls: 0 }, expect);
  expect.extend(matchers.customMatchers);
  return {
    expect,
    begin(name) {
      [test, count, wanted] = [newTest(), 0, undefined];
      matchers.setState({ currentTestName: name }, expect);
    },
    async finish() {
      await Promise.all(test.promises ?? []);
      if (wanted === "some" ? count === 0 : wanted !== undefined && wanted !== count)
        throw new chai.AssertionError(`expected ${wanted} assertions, but got ${count}`);
    },
  };
}
