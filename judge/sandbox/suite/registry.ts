// Loads a suite's modules, as Jest's registry does: each once, unless a test mocks it or starts anew.
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { closestPaths } from "../../value/closest-path.ts";
import { PACKAGE_PREFIX } from "../../value/given.ts";
import { isProvided } from "../../value/provided.ts";
import { LACKING_PREFIX, type SuiteModule } from "../../value/suite-module.ts";
import { HostError, HostPromise, hostObject, isObject, isThenable, process } from "../child/host.ts";
import { traceName } from "./frames.ts";
import { STAND_IN } from "./stand-in.ts";

const { compileFunction } = vm;
const WORKDIR = process.cwd();
const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];
/** A submission that imports one of these gets a copy of its own, and so cannot change the suite's. */
const ASSERTING_PACKAGE = /chai|sinon|expect|should|assert|jest|jasmine/;

type Accessors = [read: () => unknown, write: (value: unknown) => void];

export interface Loaded {
  source: SuiteModule;
  module: { exports: unknown };
  /** Each top-level name, whether it is exported or not. */
  names: Map<string, Accessors>;
  /** Set while it waits for a top-level `await`. */
  pending?: Promise<void>;
}

export interface RegistryHooks {
  /** A module that is no file: Node's, or the framework's. */
  provided(specifier: string, importer: SuiteModule): unknown;
  /** What a test file's rewritten code uses. */
  testScope(importer: SuiteModule): { $names: object; $maybe: object; $use: object; judge: object };
  /** Around the first run of a module's code. */
  around(source: SuiteModule, run: () => void): void;
}

export const filenameOf = ({ name }: SuiteModule): string =>
  path.join(WORKDIR, name.replace(/^\/(suite|support|workdir)\//, ""));

/** What `import` sees of a script: its exports, and all of those as the default. */
function asNamespace(exports: unknown): object {
  if (!isObject(exports)) return hostObject([["default", exports]]);
  if (exports["__esModule"] || Object.getOwnPropertyDescriptor(exports, "default")?.configurable === false)
    return exports;
  return new Proxy(exports, {
    get: (target, key) => (key === "default" ? target : Reflect.get(target, key)),
  });
}

function defineExport(exports: object, name: string, read: () => unknown): void {
  const set = (value: unknown): void => defineExport(exports, name, () => value);
  Object.defineProperty(exports, name, { get: read, set, enumerable: true, configurable: true });
}

export class Registry {
  loaded = new Map<string, Loaded>();
  /** By the module's name. A mock's exports are made at its first use. */
  readonly mocks = new Map<string, { make: () => unknown; made?: { exports: unknown } }>();
  private readonly forAssertions = new Map<string, Loaded>();
  private readonly compiled = new Map<SuiteModule, Function>();
  private readonly sources: Map<string, SuiteModule>;

  constructor(
    modules: SuiteModule[],
    private readonly hasStandIn: boolean,
    private readonly hooks: RegistryHooks,
  ) {
    this.sources = new Map(modules.map((module) => [module.name, module]));
  }

  sourceOf(name: string): SuiteModule | undefined {
    return this.sources.get(name);
  }

  /** The file that a path stands for, where only running the test tells the path. */
  closest(file: string, importer: SuiteModule): string | undefined {
    for (const side of ["tests", "given", "submission"]) {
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
    if (importer.side !== "tests" || !/^[./]/.test(specifier)) return specifier;
    return this.closest(specifier, importer) ?? LACKING_PREFIX + specifier;
  }

  require(specifier: string, importer: SuiteModule, within = this.loaded): unknown {
    const mock = this.mocks.get(this.resolve(specifier, importer));
    return mock
      ? (mock.made ??= { exports: mock.make() }).exports
      : this.requireActual(specifier, importer, within);
  }

  requireActual(specifier: string, importer: SuiteModule, within = this.loaded): unknown {
    const name = this.resolve(specifier, importer);
    if (name.startsWith(LACKING_PREFIX)) return this.hasStandIn ? STAND_IN : hostObject();
    const source = this.sources.get(name);
    if (!source) return this.hooks.provided(name, importer);
    const isApart =
      importer.side === "tests" && name.startsWith(PACKAGE_PREFIX) && ASSERTING_PACKAGE.test(name);
    return this.load(source, isApart ? this.forAssertions : within).module.exports;
  }

  /** Gives a promise only where it has to wait. */
  import(
    specifier: string,
    importer: SuiteModule,
    isActual = false,
  ): { namespace: object } | Promise<{ namespace: object }> {
    const name = this.resolve(specifier, importer);
    const mock = isActual ? undefined : this.mocks.get(name);
    const exports = mock ? this.require(specifier, importer) : this.requireActual(specifier, importer);
    const view = (own: unknown): { namespace: object } => ({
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

  /** As `import()`. */
  importLater(specifier: unknown, importer: SuiteModule, isActual = false): Promise<unknown> {
    return new HostPromise((resolve, reject) => {
      const load = async (): Promise<void> =>
        resolve(
          (await this.import(String(specifier).replace(/^file:\/\//, ""), importer, isActual)).namespace,
        );
      Promise.resolve().then(load).catch(reject);
    });
  }

  load(source: SuiteModule, within = this.loaded): Loaded {
    const known = within.get(source.name);
    if (known) return known;
    const module = hostObject([
      ["exports", hostObject()],
      ["id", filenameOf(source)],
      ["filename", filenameOf(source)],
      ["parent", hostObject()],
    ]);
    const own: Loaded = { source, module: module as Loaded["module"], names: new Map() };
    within.set(source.name, own);
    try {
      this.hooks.around(source, () => this.run(own, within === this.forAssertions ? within : undefined));
    } catch (error) {
      within.delete(source.name);
      throw error;
    }
    return own;
  }

  private compile(source: SuiteModule, parameters: string[]): Function {
    const { topLevel, esm, strict, code } = source;
    const expose = `$judge.expose([${topLevel.map((name) => `[() => ${name}, ($value) => { ${name} = $value; }]`)}]);`;
    const head = `${strict ? '"use strict";' : ""}${expose}`;
    const text = esm
      ? `return ${esm.isAsync ? "async " : ""}function* () {${head}${esm.prologue} yield;\n${code}\n};`
      : `${head}\n${code}`;
    if (!this.compiled.has(source))
      this.compiled.set(
        source,
        compileFunction(text, parameters, { filename: traceName(source), lineOffset: -1 }),
      );
    return this.compiled.get(source)!;
  }

  private requireFor(source: SuiteModule, within: Map<string, Loaded> | undefined): unknown {
    const require = (specifier: string): unknown => this.require(String(specifier), source, within);
    const resolve = (specifier: string): string => {
      const target = this.sources.get(this.resolve(specifier, source));
      return target ? filenameOf(target) : specifier;
    };
    // Mocha's way to load a file again is to delete it here.
    const forget = (_: object, file: string | symbol): boolean => {
      for (const [name, own] of this.loaded) if (filenameOf(own.source) === file) this.loaded.delete(name);
      return true;
    };
    return Object.assign(require, { resolve, cache: new Proxy({}, { deleteProperty: forget }) });
  }

  private run(own: Loaded, within: Map<string, Loaded> | undefined): void {
    const { source, module } = own;
    const exports = module.exports as object;
    const filename = filenameOf(source);
    const { judge, ...ofTests } = source.side === "tests" ? this.hooks.testScope(source) : { judge: {} };
    let stars: number[] = [];
    const $m: object[] = [];
    const $judge = {
      ...judge,
      expose: (all: Accessors[]) =>
        source.topLevel.forEach((name, index) => own.names.set(name, all[index]!)),
      exports: (getters: [string, () => unknown][], passedOn: number[]) => {
        Object.defineProperty(exports, "__esModule", { value: true });
        for (let index = 0; index < getters.length; index++)
          defineExport(exports, getters[index]![0], getters[index]![1]);
        stars = Array.from(passedOn);
      },
      import: (specifier: unknown) => this.importLater(specifier, source),
      meta: hostObject(
        Object.entries({ url: pathToFileURL(filename).href, filename, dirname: path.dirname(filename) }),
      ),
    };
    const commonjs = {
      exports,
      require: this.requireFor(source, within),
      module,
      __filename: filename,
      __dirname: path.dirname(filename),
    };
    const given = Object.entries({ ...commonjs, ...ofTests, $judge, $m }).filter(
      ([name]) => !COMMONJS_NAMES.includes(name) || !source.topLevel.includes(name),
    );
    const result: unknown = Reflect.apply(
      this.compile(
        source,
        given.map(([name]) => name),
      ),
      exports,
      given.map(([, value]) => value),
    );
    if (!source.esm) return;

    const body: Generator | AsyncGenerator = Reflect.apply(result as Function, undefined, []);
    const steps = function* (this: Registry): Generator<unknown, void, never> {
      yield body.next();
      for (const specifier of source.esm!.imports)
        $m.push(((yield this.import(specifier, source)) as { namespace: object }).namespace);
      for (const index of stars)
        for (const name of Object.keys($m[index]!))
          if (name !== "default" && !Object.hasOwn(exports, name))
            defineExport(exports, name, () => Reflect.get($m[index]!, name));
      yield body.next();
    };
    own.pending = drive(steps.call(this))?.then(() => void (own.pending = undefined));
    // Whoever imports it hears of an error.
    own.pending?.catch(() => {});
  }
}

/** Goes on at once after each step, unless that gives a promise. */
function drive(steps: Generator<unknown, void, never>, given?: unknown): Promise<void> | undefined {
  for (let step = steps.next(given as never); !step.done; step = steps.next(step.value as never))
    if (isThenable(step.value)) return Promise.resolve(step.value).then((value) => drive(steps, value));
  return undefined;
}

export function notFound(specifier: string): Error {
  return Object.assign(new HostError(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
}
