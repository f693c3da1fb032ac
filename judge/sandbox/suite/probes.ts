// What the values of each assertion pass through, between the submission's code and the library's.
import { types } from "node:util";
import { HostObject, descriptorOf, isObject } from "../child/host.ts";
import type { BuiltInGuard } from "./built-in-guard.ts";
import type { Origins } from "./origins.ts";

/** JavaScript calls these without a test naming them. */
const IMPLICIT = /^(Symbol\(.*|toString|valueOf|toJSON|join|then|next|constructor|exec)$/;
/** A test with more values than this is looked at only now and then, so that a loop of assertions stays quick. */
const ALWAYS_WATCHED = 2000;
const WATCHED_ONE_IN = 256;

export class Probes {
  /** What the last `expect` was given. */
  subject: { actual: unknown } | undefined;
  /** A built-in that the submission replaced while the running test could still be misled by that. */
  replaced: string | undefined;
  /** An assertion has got a function or a promise, so the submission may run while a library does. */
  private isExposed = false;
  private count = 0;

  constructor(
    private readonly guard: BuiltInGuard,
    private readonly origins: Origins,
    /** The submission's syntax allows it to replace a built-in. */
    private readonly isSuspect: boolean,
  ) {}

  /** For `$judge` in a test file. */
  readonly members = {
    subject: (actual: unknown): unknown => ((this.subject = { actual }), this.pass(actual)),
    expected: (value: unknown): unknown => this.pass(value),
    /** The last argument of an `assert`, which has no subject. */
    asserted: (value: unknown): unknown => ((this.subject = undefined), this.pass(value)),
    /** A value's own `should` would decide the assertion. */
    should: (actual: unknown): unknown => {
      this.members.subject(actual);
      const get = descriptorOf(HostObject.prototype, "should")?.get;
      return get && actual !== undefined && actual !== null
        ? { should: Reflect.apply(get, actual, []) }
        : actual;
    },
    installed: (should: unknown): unknown => (this.guard.accept("should"), should),
  };

  startTest(): void {
    this.guard.restore();
    [this.subject, this.replaced, this.isExposed, this.count] = [undefined, undefined, false, 0];
  }

  check(): void {
    const [first] = this.guard.restore();
    this.replaced ??= first?.label;
  }

  /** Takes what `change` does to the built-ins as the new normal. */
  trusting(change: () => void): void {
    this.check();
    try {
      change();
    } finally {
      this.guard.accept();
    }
  }

  /** A polyfill that is undone before a library runs has misled nobody, unless the test's own code uses it. */
  private pass(value: unknown): unknown {
    if (++this.count > ALWAYS_WATCHED && !this.isSuspect) {
      if (this.count % WATCHED_ONE_IN === 0) this.check();
      return value;
    }
    const misleading = this.guard
      .restore()
      .find(({ name }) => this.isExposed || IMPLICIT.test(name) || this.origins.isIn("tests", name));
    this.replaced ??= misleading?.label;
    this.isExposed ||= typeof value === "function" || types.isPromise(value);
    // Through a getter, a proxy or a callback, the submission can run in the middle of a comparison.
    if (this.isSuspect && isObject(value)) {
      this.guard.lock();
      this.isExposed = true;
    }

    return value;
  }
}
