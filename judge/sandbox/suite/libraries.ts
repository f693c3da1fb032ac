// The real assertion libraries. They run in the submission's realm, where `instanceof` means what a test expects.
import { types } from "node:util";
import type { SuiteServices } from "../child/suite.ts";
import type { SUITE_LIBRARIES } from "../suite-protocol.ts";
import type { Origins } from "./origins.ts";

export interface LibraryTypes {
  jest: typeof import("./libraries/jest.ts");
  "jest-tools": typeof import("./libraries/jest-tools.ts");
  vitest: typeof import("./libraries/vitest.ts");
  chai: typeof import("./libraries/chai.ts");
  jasmine: typeof import("./libraries/jasmine.ts");
  sinon: typeof import("./libraries/sinon.ts");
  timers: typeof import("./libraries/timers.ts");
  jsdom: typeof import("./libraries/jsdom.ts");
}

export class Libraries {
  private readonly loaded = new Map<string, unknown>();

  constructor(
    private readonly services: SuiteServices,
    private readonly origins: Origins,
    private readonly around: (load: () => void) => void,
  ) {}

  get<Name extends (typeof SUITE_LIBRARIES)[number]>(name: Name): LibraryTypes[Name] {
    if (!this.loaded.has(name))
      this.around(() => {
        const { compile, loadBuiltIn } = this.services;
        const start: Function = compile(name).runInThisContext();
        this.origins.addLibrary(start);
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
    return this.origins.isTrusted(descriptorIn(value)?.value);
  };
}
