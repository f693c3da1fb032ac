// Gives a test file its framework: as globals, and as the modules that it can import.
import {
  type Framework,
  PAGE_MODULES,
  RUNNER_MODULES,
  globalsOf,
  shippedName,
} from "../../../value/frameworks.ts";
import { PACKAGE_BUNDLE } from "../../../value/given.ts";
import { isProvided } from "../../../value/provided.ts";
import type { SuiteModule } from "../../../value/suite-module.ts";
import type { BuiltInGuard } from "../built-in-guard.ts";
import { withFiles } from "../files.ts";
import { notFound } from "../registry.ts";
import { filenameOf } from "../run-module.ts";
import { STAND_IN } from "../stand-in.ts";
import { type TestApi, type Toolkit, once } from "../toolkit.ts";
import { jasmineApi } from "./jasmine.ts";
import { jestApi } from "./jest.ts";
import { mochaApi } from "./mocha.ts";
import { nodeTestApi } from "./node-test.ts";
import { testingLibrary, testingModule } from "./testing-library.ts";
import { vitestApi } from "./vitest.ts";

const MAKERS: Record<Framework, (toolkit: Toolkit) => TestApi> = {
  jest: jestApi,
  vitest: vitestApi,
  mocha: mochaApi,
  jasmine: jasmineApi,
  "node:test": nodeTestApi,
};

/** With these, a student's tests could read the code that they are to test. */
const PRYING_MODULE = /^(vm|v8|module)$/;

/** It can be required, imported by default, or imported by name. */
const asDefault = <Value extends object>(value: Value): Value =>
  Object.defineProperty(value, "default", { value, configurable: true });

export class Frameworks {
  readonly globals: ReadonlyMap<string, () => unknown>;
  private readonly apis = new Map<Framework, TestApi>();

  constructor(
    private readonly toolkit: Toolkit,
    guard: BuiltInGuard,
  ) {
    const { load, runner, loadBuiltIn } = toolkit;
    const { members, lifecycle = {} } = this.apiOf(load.framework);
    runner.lifecycle = lifecycle;
    toolkit.page?.fetchThroughMockedXhr(() => testingLibrary(toolkit).xhrFetch);
    this.globals = new Map(globalsOf(load.framework).map((name) => [name, members[name]!]));
    // The submission can import Node's assertions too.
    if (
      load.framework === "node:test" ||
      load.modules.some(({ side, code }) => side === "tests" && code.includes("assert"))
    ) {
      const assert = loadBuiltIn("assert") as { strict: object };
      for (const own of [assert, assert.strict]) guard.watch(own, "assert");
    }
    if (load.modules.some(({ side, code }) => side === "tests" && code.includes("isDeepStrictEqual")))
      guard.watchKey(loadBuiltIn("util") as object, "util", "isDeepStrictEqual");
  }

  /** A module that is no file of the exercise or of the student's. */
  provide(specifier: string, importer: SuiteModule): unknown {
    const { load, loadBuiltIn, registry } = this.toolkit;
    const isTest = importer.side === "tests";
    const framework = RUNNER_MODULES.get(specifier);
    if (isTest && framework) return this.moduleOf(framework);
    const name = shippedName(specifier);
    if (isTest && Object.hasOwn(this.shipped, name)) return this.shipped[name]!();
    const ofPage =
      isTest && this.toolkit.page && Object.hasOwn(PAGE_MODULES, specifier)
        ? PAGE_MODULES[specifier]
        : undefined;
    if (ofPage)
      return ofPage === "fs"
        ? this.provide("fs", importer)
        : testingModule(ofPage, importer, this.toolkit, this.globals);
    if (!isProvided(specifier) || (isTest && load.hidesGiven && PRYING_MODULE.test(specifier)))
      throw notFound(specifier);
    if (specifier === "module") {
      const createRequire = (): unknown => registry.requireFor(importer);
      const get = (real: object, key: string): unknown =>
        key === "createRequire" ? createRequire : Reflect.get(real, key);
      return new Proxy(loadBuiltIn(specifier) as object, { get });
    }
    if (!isTest || load.hidesGiven || !/^fs(\/promises)?$/.test(specifier)) return loadBuiltIn(specifier);
    const textAt = (file: string): string | undefined => {
      const closest = registry.closest(file, importer);
      return (
        (/\.(html?|css)$/.test(file) ? this.toolkit.page?.textAt(file) : undefined) ??
        registry.sourceOf(closest ?? "")?.text ??
        (load.hasStandIn ? "" : undefined)
      );
    };
    const paths = load.modules.filter(({ side }) => side !== "given").map(filenameOf);
    const fs = withFiles(loadBuiltIn("fs") as never, { at: textAt, paths });
    return specifier === "fs" ? fs : fs.promises;
  }

  scopeOfPackage({ name }: SuiteModule): object {
    if (!this.toolkit.page || name !== PACKAGE_BUNDLE) return {};
    const names = ["afterEach", "beforeAll", "afterAll", "jest"].filter((own) => this.globals.has(own));
    return Object.fromEntries(
      names.map((own) => [
        own,
        own !== "jest" && this.toolkit.tree.isClosed ? undefined : this.globals.get(own)!(),
      ]),
    );
  }

  private readonly shipped: Record<string, () => unknown> = {
    expect: once(() => {
      const expect = this.apiOf("jest").members.expect!() as object;
      return Object.assign(asDefault(expect), { expect });
    }),
    "expect-type": () => STAND_IN,
    chai: () => this.toolkit.libraries.get("chai").chai,
    "chai/register-assert": () => ({}),
    "chai/register-expect": () => ({}),
    "chai/register-should": () => this.apiOf("mocha").members.should!(),
    "chai-as-promised": () => asDefault(this.toolkit.libraries.get("chai").chaiAsPromised),
    "sinon-chai": () => asDefault(this.toolkit.libraries.get("chai").sinonChai),
    sinon: () => this.toolkit.libraries.get("sinon").sinon,
    "@sinonjs/fake-timers": () => this.toolkit.libraries.get("timers"),
    jsdom: () => this.toolkit.libraries.get("jsdom"),
  };

  private apiOf(framework: Framework): TestApi {
    if (!this.apis.has(framework)) this.apis.set(framework, MAKERS[framework](this.toolkit));
    return this.apis.get(framework)!;
  }

  /** That of node:test is its `test`, with all the rest on it. */
  private moduleOf(framework: Framework): object {
    const { members } = this.apiOf(framework);
    const module = framework === "node:test" ? (members.test!() as object) : {};
    for (const [name, get] of Object.entries(members))
      Object.defineProperty(module, name, { get, enumerable: true, configurable: true });
    return module;
  }
}
