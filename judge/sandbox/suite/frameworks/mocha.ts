import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { type TestGroup, type Test, groupsAround } from "../tree.ts";
import { registrationFor, skipOwnTest } from "./registration.ts";
import { tablesFor } from "./tables.ts";

/** As a number, or as a text such as `2s`. */
const milliseconds = (time: unknown): number =>
  (/\ds$/.test(String(time)) ? 1000 : 1) * parseFloat(String(time));

/** What Mocha lets a `describe`, a test or a hook set. */
function settings(
  timeout: (time: number) => void,
  retries: (count: number) => void,
  current: () => number,
): object {
  const members = {
    timeout(time?: unknown) {
      return time === undefined ? current() : (timeout(milliseconds(time)), this);
    },
    retries(count: number) {
      return (retries(count), this);
    },
    slow: (): object => members,
    bail: (): object => members,
  };
  return members;
}

function titlesOf(own: TestGroup | Test): object {
  const parent = "hooks" in own ? own.parent : own.group;
  const names = [...groupsAround(parent), own].map(({ name }) => name).filter(Boolean);
  return { title: own.name, fullTitle: () => names.join(" "), parent: parent && titlesOf(parent) };
}

function handleOf(owner: TestGroup | Test): object {
  return {
    ...titlesOf(owner),
    ...settings(
      (time) => (owner.timeout = time),
      (count) => (owner.retries = count),
      () => owner.timeout ?? 0,
    ),
    ctx: ("hooks" in owner ? owner : owner.group).context,
  };
}

export function mochaApi(toolkit: Toolkit): TestApi {
  const { libraries, load, tree, runner, registry, trusting } = toolkit;
  const testFile = registry.sourceOf(load.start.at(-1)!)!;
  const chai = once(() => {
    // The plan's own chai goes first.
    const own = registry.requireActual("chai", testFile) as ReturnType<typeof libraries.get<"chai">>["chai"];
    if (load.plugins.includes("sinon")) own.use(libraries.get("chai").sinonChai);
    return own;
  });
  const should = once(() => {
    let made: unknown;
    trusting(() => (made = chai().should()));
    return made;
  });
  const test = (): object => ({ ...handleOf(runner.test!), state: runner.hasFailed ? "failed" : "passed" });
  const ofCall = settings(
    (time) => runner.current!.setTimeout(time),
    (count) => (runner.test!.retries = count),
    () => runner.current!.timeout,
  );
  Object.assign(tree.root.context, ofCall, { skip: () => skipOwnTest(toolkit) });
  for (const name of ["test", "currentTest"])
    Object.defineProperty(tree.root.context, name, { get: test, set: () => {} });
  return {
    members: {
      ...registrationFor(toolkit, { each: tablesFor(toolkit), handle: handleOf }),
      chai,
      should,
      expect: () => chai().expect,
      assert: () => chai().assert,
      sinon: () => registry.requireActual("sinon", testFile),
    },
    lifecycle: {
      enter: () => void (load.plugins.includes("should") && !("should" in tree.root.context) && should()),
    },
  };
}
