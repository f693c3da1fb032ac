// `test.extend`. A test gets the fixtures that it takes out of its first parameter.
import type { Toolkit } from "../toolkit.ts";
import { WRITTEN } from "../tree.ts";
import type { Register } from "./registration.ts";

type Context = Record<string, unknown>;

const { toString: sourceOf } = Function.prototype;

function namesTakenBy(body: Function): string[] {
  return /^[^({]*\(\s*\{([^}]*)/.exec(sourceOf.call(body))?.[1]!.match(/[\w$]+/g) ?? [];
}

/** With options, a fixture is `[fixture, options]`. */
function read(given: unknown): { fixture: unknown; isAutomatic: boolean } {
  const options = Array.isArray(given) && given.length === 2 ? given[1] : undefined;
  const hasOptions = ["auto", "scope", "injected"].some((key) => Object.hasOwn(options ?? {}, key));
  return { fixture: hasOptions ? (given as unknown[])[0] : given, isAutomatic: options?.auto === true };
}

export function extended(toolkit: Toolkit, register: Register, fixtures: Context): Register {
  async function provide(names: string[], context: Context): Promise<void> {
    for (const name of names) {
      if (!Object.hasOwn(fixtures, name) || Object.hasOwn(context, name)) continue;
      const { fixture } = read(fixtures[name]);
      context[name] = fixture;
      if (typeof fixture !== "function") continue;
      await provide(namesTakenBy(fixture), context);
      await new Promise<void>((resolve, reject) => {
        // The fixture waits in `use` until the test is over.
        const use = (value: unknown): Promise<void> =>
          new Promise((release) => {
            context[name] = value;
            toolkit.runner.cleanUps.push(() => (release(), finished));
            resolve();
          });
        const finished: Promise<unknown> = Promise.resolve(fixture(context, use));
        finished.catch(reject);
      });
    }
  }
  const automatic = Object.keys(fixtures).filter((name) => read(fixtures[name]).isAutomatic);
  function withFixtures(body: unknown): unknown {
    if (typeof body !== "function") return body;
    const run = (context: Context): Promise<unknown> =>
      provide([...automatic, ...namesTakenBy(body)], context).then(() => body(context));
    WRITTEN.set(run, body);
    return run;
  }
  return new Proxy(register, {
    apply: (_, __, [name, ...rest]: unknown[]) => register(name, ...rest.map(withFixtures)),
    get(_, key) {
      if (key === "extend") return (more: Context) => extended(toolkit, register, { ...fixtures, ...more });
      const member = Reflect.get(register, key);
      return /^(only|skip|concurrent|sequential|fails)$/.test(String(key))
        ? extended(toolkit, member, fixtures)
        : member;
    },
  });
}
