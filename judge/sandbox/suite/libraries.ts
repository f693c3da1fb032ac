// The real assertion libraries. They run in the submission's realm, where `instanceof` means what a test expects.
import { types } from "node:util";
import type { SuiteServices } from "../child/suite.ts";

import type { TestingLibrary } from "../page-protocol.ts";
import type { Origins } from "./origins.ts";

export interface LibraryTypes {
  jest: typeof import("./libraries/jest.ts");
  "jest-tools": typeof import("./libraries/jest-tools.ts");
  vitest: typeof import("./libraries/vitest.ts");
  chai: typeof import("./libraries/chai.ts");
  jasmine: typeof import("./libraries/jasmine.ts");
  sinon: typeof import("./libraries/sinon.ts");
  timers: typeof import("./libraries/timers.ts");
  jsdom: object;
  testing: TestingLibrary;
}

export class Libraries {
  private readonly loaded = new Map<string, unknown>();

  constructor(
    private readonly services: SuiteServices,
    private readonly origins: Origins,
    private readonly around: (load: () => void) => void,
  ) {}

  /** `require` gives it the packages that it leaves to the exercise, and `members` what it takes as globals. */
  get<Name extends keyof LibraryTypes>(
    name: Name,
    require = this.services.loadBuiltIn,
    members: object = Object.create(null),
  ): LibraryTypes[Name] {
    if (!this.loaded.has(name))
      this.around(() => {
        const { compile, page } = this.services;
        // A page has loaded it already.
        if (name === "jsdom" && page) return void this.loaded.set(name, page.library);
        const start: Function = compile(name).runInThisContext();
        this.origins.addLibrary(start);
        this.loaded.set(name, start(require, this.isMatcher, members));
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
