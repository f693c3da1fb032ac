import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { registrationFor, skipOwnTest } from "./registration.ts";
import { tablesFor } from "./tables.ts";

function handleOf(owner: { timeout?: number }): object {
  const handle = {
    timeout: (time?: unknown) =>
      time === undefined
        ? (owner.timeout ?? 0)
        : ((owner.timeout = /\ds$/.test(String(time))
            ? 1000 * parseFloat(String(time))
            : parseFloat(String(time))),
          handle),
    slow: (): object => handle,
    retries: (): object => handle,
    bail: (): object => handle,
  };
  return handle;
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
  const test = (): object => ({
    title: runner.test?.name,
    fullTitle: () => runner.test && tree.describe(runner.test).names.join(" "),
  });
  // A timeout that is set here was read from the function's text before.
  Object.assign(tree.root.context, handleOf({}), { skip: () => skipOwnTest(toolkit) });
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
