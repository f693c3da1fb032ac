// `node:test`, with Node's own assertions and mocks.
import type { mock as Mock } from "node:test";
import { HostError, HostPromise, clearTimeout, host, isThenable, setTimeout } from "../../child/host.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { moduleMocker } from "./mocker.ts";
import { type Register, readArguments, registrationFor, skipOwnTest } from "./registration.ts";
import { tablesFor } from "./tables.ts";

type Assert = typeof import("node:assert");

interface ModuleMock {
  namedExports?: object;
  defaultExport?: unknown;
}

/** Calls a subtest or one of its hooks, with `done` if it takes that. */
function settled(step: Function, context: object, timeout: number | undefined): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve, reject) => {
    if (timeout)
      timer = setTimeout(() => reject(new HostError(`The subtest timed out after ${timeout} ms`)), timeout);
    if (step.length > 1)
      step.call(context, context, (error: unknown) => (error ? reject(error) : resolve(undefined)));
    else Promise.resolve(step.call(context, context)).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

export function nodeTestApi(toolkit: Toolkit): TestApi {
  const { loadBuiltIn, runner, load, tree } = toolkit;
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
  /** The context of the running test, and then those of its running subtests. */
  let running: { test: Register }[] = [];

  function contextFor(
    name: string,
    fullName: string,
    endsWith: (body: Function) => void,
  ): { test: Register } {
    let count = 0;
    const around: Record<"beforeEach" | "afterEach", Function[]> = { beforeEach: [], afterEach: [] };
    let queue: Promise<void> = Promise.resolve();
    /** A subtest is a part of its test, and no case of its own. */
    const runSubtest = async (title: string, body: Function, timeout?: number): Promise<void> => {
      const cleanUps: Function[] = [];
      const own = contextFor(title, `${fullName} > ${title}`, (cleanUp) => cleanUps.push(cleanUp));
      running.push(own);
      for (const step of [...around.beforeEach, body, ...around.afterEach])
        await settled(step, own, load.heedsTimeouts ? timeout : undefined).catch((error) =>
          runner.fail(error),
        );
      running = running.filter((other) => other !== own);
      for (const cleanUp of cleanUps) await cleanUp(own);
    };
    const test = (...values: unknown[]): Promise<void> => {
      const { name: title, body, mode, timeout } = readArguments(values, "run");
      count++;
      if (typeof body === "function" && (mode === "run" || (mode === "skip" && load.runsSkipped === "all")))
        queue = queue.then(() => runSubtest(title, body, timeout));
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
      fullName,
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
      before(body: Function) {
        queue = Promise.all([queue, settled(body, context, undefined)]).then(
          () => {},
          (error) => runner.fail(error),
        );
        endings.push(() => queue);
      },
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

  const subtest: Register = (...values) => running.at(-1)!.test(...values);
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit), subtest }),
      mock,
      assert: () => assert,
    },
    lifecycle: {
      enter() {
        [running, endings] = [[], []];
      },
      argument: (test) =>
        (running[0] ??= contextFor(test.name, tree.fullName(test, " > "), (body) =>
          runner.cleanUps.push(body),
        )),
      async finish() {
        for (const ending of endings) {
          const result = ending();
          if (isThenable(result)) await result;
        }
      },
    },
  };
}
