// The real assertion libraries. They run in the submission's realm, where `instanceof` means what a test expects.
import { types } from "node:util";
import type { SuiteModule } from "../../value/suite-module.ts";
import type { SuiteServices } from "../child/suite.ts";
import type { SUITE_LIBRARIES } from "../suite-protocol.ts";

const { toString: sourceOf } = Function.prototype;

export interface LibraryTypes {
  jest: typeof import("./libraries/jest.ts");
  vitest: typeof import("./libraries/vitest.ts");
  chai: typeof import("./libraries/chai.ts");
  jasmine: typeof import("./libraries/jasmine.ts");
  sinon: typeof import("./libraries/sinon.ts");
  timers: typeof import("./libraries/timers.ts");
  jsdom: typeof import("./libraries/jsdom.ts");
}

export class Libraries {
  private readonly loaded = new Map<string, unknown>();
  private readonly sources: string[] = [];
  private readonly verdicts = new WeakMap<Function, boolean>();

  constructor(
    private readonly services: SuiteServices,
    private readonly modules: SuiteModule[],
    private readonly around: (load: () => void) => void,
  ) {}

  get<Name extends (typeof SUITE_LIBRARIES)[number]>(name: Name): LibraryTypes[Name] {
    if (!this.loaded.has(name))
      this.around(() => {
        const { compile, loadBuiltIn } = this.services;
        const start: Function = compile(name).runInThisContext();
        this.sources.push(sourceOf.call(start));
        this.loaded.set(name, start(loadBuiltIn, this.isMatcher, Object.create(null)));
      });
    return this.loaded.get(name) as LibraryTypes[Name];
  }

  /** The build makes each library ask this, so that a value from the submission never decides a comparison. */
  private readonly isMatcher = (value: { asymmetricMatch: Function }): boolean => {
    const descriptorIn = (owner: object | null): PropertyDescriptor | undefined =>
      !owner || types.isProxy(owner)
        ? undefined
        : (Object.getOwnPropertyDescriptor(owner, "asymmetricMatch") ??
          descriptorIn(Object.getPrototypeOf(owner)));
    const match: unknown = descriptorIn(value)?.value;
    if (typeof match !== "function") return false;
    if (!this.verdicts.has(match)) {
      const source = sourceOf.call(match);
      const isOf = (side: SuiteModule["side"]): boolean =>
        this.modules.some((own) => own.side === side && own.code.includes(source));
      const isTrusted = isOf("tests") || isOf("given") || this.sources.some((own) => own.includes(source));
      this.verdicts.set(match, isTrusted && !source.includes("[native code]") && !isOf("submission"));
    }
    return this.verdicts.get(match)!;
  };
}
