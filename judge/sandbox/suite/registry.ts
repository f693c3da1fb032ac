// Loads a suite's modules, as Jest's registry does: each once, unless a test mocks it or starts anew.
import { closestPaths } from "../../value/closest-path.ts";
import { PACKAGE_PREFIX } from "../../value/given.ts";
import { isProvided } from "../../value/provided.ts";
import { LACKING_PREFIX, type SuiteModule } from "../../value/suite-module.ts";
import { HostError, HostPromise, hostObject, isObject } from "../child/host.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import { type Imported, type Loaded, filenameOf, runModule, unloaded } from "./run-module.ts";
import { STAND_IN } from "./stand-in.ts";

/** A submission that imports one of these gets a copy of its own, and so cannot change the suite's. */
const ASSERTING_PACKAGE = /chai|sinon|expect|should|assert|jest|jasmine/;

export interface RegistryHooks {
  /** A module that is no file: Node's, or the framework's. */
  provided(specifier: string, importer: SuiteModule): unknown;
  /** What a test file's rewritten code uses. */
  testScope(importer: SuiteModule): { $names: object; $maybe: object; $use: object; judge: object };
  /** The globals that a package of testing tools expects. */
  packageScope(source: SuiteModule): object;
  /** Around the first run of a module's code. */
  around(source: SuiteModule, run: () => void): void;
}

/** What `import` sees of a script: its exports, and all of those as the default. */
function asNamespace(exports: unknown): object {
  if (!isObject(exports)) return hostObject([["default", exports]]);
  if (exports["__esModule"] || Object.getOwnPropertyDescriptor(exports, "default")?.configurable === false)
    return exports;
  return new Proxy(exports, {
    get: (target, key) => (key === "default" ? target : Reflect.get(target, key)),
  });
}

export class Registry {
  loaded = new Map<string, Loaded>();
  /** By the module's name. A mock's exports are made at its first use. */
  readonly mocks = new Map<string, { make: () => unknown; made?: { exports: unknown } }>();
  private readonly forAssertions = new Map<string, Loaded>();
  private readonly sources: Map<string, SuiteModule>;

  constructor(
    private readonly suite: Pick<SuiteLoad, "modules" | "hasStandIn" | "framework">,
    private readonly hooks: RegistryHooks,
  ) {
    this.sources = new Map(suite.modules.map((module) => [module.name, module]));
  }

  sourceOf(name: string): SuiteModule | undefined {
    return this.sources.get(name);
  }

  /** The file that a path stands for, where only running the test tells the path. */
  closest(file: string, importer: SuiteModule): string | undefined {
    for (const side of importer.side === "tests"
      ? ["tests", "given", "submission"]
      : [importer.side, "given"]) {
      const names = [...this.sources.values()]
        .filter((own) => own.side === side && own !== importer)
        .map(({ name }) => name);
      const [found] = closestPaths(
        file,
        names.filter((name) => !name.startsWith(PACKAGE_PREFIX)),
      );
      if (found) return found;
    }
    const [written] = closestPaths(
      file,
      importer.links.map(([specifier]) => specifier).filter((own) => own.startsWith(".")),
    );
    return importer.links.find(([specifier]) => specifier === written)?.[1];
  }

  /** The name of a module, or of one that is provided. */
  resolve(specifier: string, importer: SuiteModule): string {
    const linked = importer.links.find(([own]) => own === specifier)?.[1];
    if (linked !== undefined) return linked;
    if (isProvided(specifier)) return specifier === "node:test" ? specifier : specifier.replace(/^node:/, "");
    if (!/^[./]/.test(specifier)) return specifier;
    if (importer.side === "tests") return this.closest(specifier, importer) ?? LACKING_PREFIX + specifier;
    // No module is called like this, so a path never leads to a helper.
    return this.closest(specifier, importer) ?? specifier.replace(/^\//, "./");
  }

  require(specifier: string, importer: SuiteModule, within = this.loaded): unknown {
    const mock = this.mocks.get(this.resolve(specifier, importer));
    return mock
      ? (mock.made ??= { exports: mock.make() }).exports
      : this.requireActual(specifier, importer, within);
  }

  requireActual(specifier: string, importer: SuiteModule, within = this.loaded): unknown {
    const name = this.resolve(specifier, importer);
    if (name.startsWith(LACKING_PREFIX)) return this.suite.hasStandIn ? STAND_IN : hostObject();
    const source = this.sources.get(name);
    if (!source) return this.hooks.provided(name, importer);
    if (source.side === "tests" && importer.side !== "tests") throw notFound(specifier);
    const isApart =
      importer.side === "tests" && name.startsWith(PACKAGE_PREFIX) && ASSERTING_PACKAGE.test(name);
    return this.load(source, isApart ? this.forAssertions : within).module.exports;
  }

  /** Gives a promise only where it has to wait. */
  import(specifier: string, importer: SuiteModule, isActual = false): Imported | Promise<Imported> {
    const name = this.resolve(specifier, importer);
    const mock = isActual ? undefined : this.mocks.get(name);
    const exports = mock ? this.require(specifier, importer) : this.requireActual(specifier, importer);
    const view = (own: unknown): Imported => ({
      namespace:
        own === STAND_IN || (isObject(own) && (mock || !this.sources.has(name)) && "default" in own)
          ? (own as object)
          : asNamespace(own),
    });
    if (mock && exports instanceof HostPromise)
      return Promise.resolve(exports).then((own) => view((mock.made!.exports = own)));
    const pending = mock ? undefined : this.loaded.get(name)?.pending;
    return pending ? pending.then(() => view(exports)) : view(exports);
  }

  /** As `import()`. A query after the path loads the file again. */
  importLater(specifier: unknown, importer: SuiteModule, isActual = false): Promise<unknown> {
    return new HostPromise((resolve, reject) => {
      const load = async (): Promise<void> => {
        const [file = "", query] = String(specifier)
          .replace(/^file:\/\//, "")
          .split("?");
        if (query) this.loaded.delete(this.resolve(file, importer));
        resolve((await this.import(file, importer, isActual)).namespace);
      };
      Promise.resolve().then(load).catch(reject);
    });
  }

  load(source: SuiteModule, within = this.loaded): Loaded {
    const known = within.get(source.name);
    if (known) return known;
    const own = unloaded(source);
    within.set(source.name, own);
    const surroundings = {
      require: this.requireFor(source, within === this.forAssertions ? within : undefined),
      import: (specifier: string) => this.import(specifier, source),
      importLater: (specifier: unknown) => this.importLater(specifier, source),
      readsEarly: this.suite.framework === "jest" || this.suite.framework === "vitest",
      ofTests:
        source.side === "tests"
          ? this.hooks.testScope(source)
          : { ...this.hooks.packageScope(source), judge: {} },
    };
    try {
      this.hooks.around(source, () => runModule(own, surroundings));
    } catch (error) {
      within.delete(source.name);
      throw error;
    }
    return own;
  }

  requireFor(source: SuiteModule, within?: Map<string, Loaded>): unknown {
    const require = (specifier: string): unknown => this.require(String(specifier), source, within);
    const resolve = (specifier: string): string => {
      const target = this.sources.get(this.resolve(specifier, source));
      return target ? filenameOf(target) : specifier;
    };
    return Object.assign(require, { resolve, cache: this.cacheFor(source) });
  }

  /** Mocha's way to load a file again is to delete it from `require.cache`. Under Jest that does nothing. */
  private cacheFor({ side }: SuiteModule): object {
    const visible = (): Loaded[] =>
      this.suite.framework === "jest"
        ? []
        : [...this.loaded.values()].filter(({ source }) => side === "tests" || source.side !== "tests");
    const at = (file: string | symbol): Loaded[] =>
      visible().filter(({ source }) => filenameOf(source) === file);
    return new Proxy(
      {},
      {
        get: (_, file) => at(file)[0]?.module,
        ownKeys: () => [...new Set(visible().map(({ source }) => filenameOf(source)))],
        getOwnPropertyDescriptor: (_, file) => at(file)[0] && { enumerable: true, configurable: true },
        deleteProperty: (_, file) => (
          at(file).forEach(({ source }) => this.loaded.delete(source.name)),
          true
        ),
      },
    );
  }
}

export function notFound(specifier: string): Error {
  return Object.assign(new HostError(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
}
