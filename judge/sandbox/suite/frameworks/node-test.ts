// `node:test`, with Node's own assertions and mocks.
import type { mock as Mock } from "node:test";
import { HostPromise, host, isThenable } from "../../child/host.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { moduleMocker } from "./mocker.ts";
import { readArguments, registrationFor, skipOwnTest } from "./registration.ts";
import { tablesFor } from "./tables.ts";

type Assert = typeof import("node:assert");

interface ModuleMock {
  namedExports?: object;
  defaultExport?: unknown;
}

export function nodeTestApi(toolkit: Toolkit): TestApi {
  const { loadBuiltIn, runner, load } = toolkit;
  const assert = loadBuiltIn("assert") as Assert;
  const withModules = (tracker: typeof Mock): typeof Mock => {
    const { mock, unmock } = moduleMocker(toolkit, (actual) => actual);
    const module = (specifier: string, { namedExports, defaultExport }: ModuleMock = {}): object => {
      mock(specifier, () => ({ ...namedExports, default: defaultExport }));
      return { restore: () => unmock(specifier) };
    };
    return Object.assign(tracker, { module });
  };
  const mock = once(() => withModules((loadBuiltIn("node:test") as { mock: typeof Mock }).mock));
  /** What must be over before the running test is: its subtests, and its plan. */
  let endings: (() => unknown)[] = [];

  function contextFor(name: string, endsWith: (body: Function) => void): object {
    let count = 0;
    const around: Record<"beforeEach" | "afterEach", Function[]> = { beforeEach: [], afterEach: [] };
    let queue: Promise<void> = Promise.resolve();
    /** A subtest is a part of its test, and no case of its own. */
    const runSubtest = async (title: string, body: Function): Promise<void> => {
      const cleanUps: Function[] = [];
      const own = contextFor(title, (cleanUp) => cleanUps.push(cleanUp));
      for (const step of [...around.beforeEach, body, ...around.afterEach]) {
        try {
          await (step.length > 1
            ? new Promise((resolve, reject) =>
                step(own, (error: unknown) => (error ? reject(error) : resolve(0))),
              )
            : step(own));
        } catch (error) {
          runner.fail(error);
        }
      }
      for (const cleanUp of cleanUps) await cleanUp(own);
    };
    const test = (...values: unknown[]): Promise<void> => {
      const { name: title, body, mode } = readArguments(values, "run");
      count++;
      if (typeof body === "function" && (mode === "run" || (mode === "skip" && load.runsSkipped === "all")))
        queue = queue.then(() => runSubtest(title, body));
      endings.push(() => queue);
      return HostPromise.resolve(queue);
    };
    const tracker = once(() => {
      const own = withModules(Reflect.construct(mock().constructor, []));
      endsWith(() => toolkit.trusting(() => own.reset()));
      return own;
    });
    const counted =
      (_: Assert, key: string): unknown =>
      (...values: unknown[]) => (count++, Reflect.apply(Reflect.get(assert, key), assert, values));
    const context = {
      name,
      test,
      get mock() {
        return tracker();
      },
      get signal() {
        return new host.AbortController().signal;
      },
      assert: new Proxy(assert, { get: counted }),
      plan: (wanted: number) =>
        void endings.push(() =>
          assert.equal(count, wanted, `The plan was ${wanted} assertions, and there were ${count}`),
        ),
      before: (body: Function) => void body(context),
      after: (body: Function) => endsWith(() => body(context)),
      beforeEach: (body: Function) => void around.beforeEach.push(body),
      afterEach: (body: Function) => void around.afterEach.push(body),
      skip: () => skipOwnTest(toolkit),
      todo: () => skipOwnTest(toolkit),
      diagnostic: () => {},
      runOnly: () => {},
    };
    return context;
  }

  let current: object | undefined;
  return {
    members: { ...registrationFor(toolkit, { each: tablesFor(toolkit) }), mock, assert: () => assert },
    lifecycle: {
      enter() {
        [current, endings] = [undefined, []];
      },
      argument: ({ name }) => (current ??= contextFor(name, (body) => runner.cleanUps.push(body))),
      async finish() {
        for (const ending of endings) {
          const result = ending();
          if (isThenable(result)) await result;
        }
      },
    },
  };
}
