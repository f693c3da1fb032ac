import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { PACKAGE_PREFIX, PLAN_MODULE, isGiven } from "../../value/given.ts";
import { isProvided } from "../../value/provided.ts";
import type { Reach } from "../../value/reach.ts";
import { type Runnable, type RunnableModule, traceName } from "../protocol.ts";
import { loadBuiltIn } from "./guards.ts";
import { Buffer, HostError, descriptorOf, hostObject, isObject, process, setImmediate } from "./host.ts";
import { realm } from "./realm.ts";
import { recorder } from "./recorder.ts";

const { compileFunction, SourceTextModule, SyntheticModule } = vm;
const { toString: sourceOf } = Function.prototype;
const WORKDIR = process.cwd();
const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];
/** Enough to get from deep inside a package back to the student's line. */
const FRAMES_WITH_LIBRARY = 100;

const WITHOUT_IMPORTS: RunnableModule = {
  name: PLAN_MODULE,
  format: "script",
  strict: true,
  code: "",
  topLevel: [],
  imports: [],
};

/** What the parser accepted, and this Node does not. */
export class Unparsable extends Error {
  constructor(
    readonly file: string,
    readonly line: number | undefined,
    message: string,
  ) {
    super(message);
  }
}

/** One file, in one context. */
export interface Instance {
  commonjs: { exports: unknown };
  esm?: vm.Module;
  /** A reader for each top-level name, whether it is exported or not. */
  readers: Map<string, () => unknown>;
  started: boolean;
}

const filenames = new Map<string, string>();

export function filenameOf({ name }: RunnableModule): string {
  if (!filenames.has(name))
    filenames.set(name, path.join(WORKDIR, name.replace(/^\/(support|workdir)\//, "")));
  return filenames.get(name)!;
}

/** CommonJS names are there in every kind of file, unless the file declares them itself. */
const givenNames = ({ topLevel }: RunnableModule): string[] =>
  COMMONJS_NAMES.filter((name) => !topLevel.includes(name));

/** One line before the code, so that it has run even if the file ends early. */
function withPrologue(source: RunnableModule): string {
  const readers = `[${source.topLevel.map((name) => `() => ${name}`)}]`;
  const prologue =
    source.format === "module"
      ? `var {${givenNames(source)}} = import.meta.$judge(${readers});`
      : `${source.strict ? '"use strict";' : ""}$judge(${readers});`;
  return `${prologue}\n${source.code}`;
}

function compiling<T>({ name }: RunnableModule, compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    const line = /^.*:(\d+)\n/.exec(String((error as Error).stack))?.[1];
    throw new Unparsable(
      name,
      line ? Number(line) : undefined,
      String((error as Error).message).slice(0, 500),
    );
  }
}

/** Node loads some members of its modules on first use. Those that code with this `reach` cannot see stay unloaded. */
function asModule(exports: unknown, reach?: Reach, byDefault: unknown = exports): vm.Module {
  const isWanted = (name: string): boolean =>
    !reach ||
    reach.takesWholeModules ||
    !descriptorOf(exports as object, name)!.get ||
    reach.words.includes(name);
  const names = isObject(exports)
    ? Object.keys(exports).filter((name) => name !== "default" && isWanted(name))
    : [];
  return new SyntheticModule(
    ["default", ...names],
    function (this: vm.SyntheticModule) {
      this.setExport("default", byDefault);
      for (const name of names) this.setExport(name, (exports as Record<string, unknown>)[name]);
    },
    { context: realm.context },
  );
}

/** A package's ES module comes as a script, which marks itself as bundlers do. */
function defaultOfPackage(exports: unknown): unknown {
  return isObject(exports) && exports["__esModule"] && "default" in exports ? exports.default : exports;
}

const compiledScripts = new WeakMap<RunnableModule, Function | vm.Script>();
let activeLoader: Loader;
/** Makes each text unique: V8 searches all earlier modules with the same text, and can reuse none. */
let modulesMade = 0;

/** The loader of the context that is running. */
export function currentLoader(): Loader {
  return activeLoader;
}

/** Evaluates the submission's files anew, for one context. */
export class Loader {
  private readonly instances = new Map<RunnableModule, Instance>();
  /** Node crashes if it collects one of these between linking and running it. */
  private readonly linked: vm.Module[] = [];
  private readonly modules: RunnableModule[];
  private readonly plan: RunnableModule;

  constructor(
    private readonly program: Runnable,
    private readonly isMain: boolean,
    /** Gives the importer with a target for an import that was not spelled out in it, where that is possible. */
    private readonly withImport = (_specifier: string, importer: RunnableModule): RunnableModule => importer,
  ) {
    this.modules = program.modules;
    this.plan = this.modules.find(({ name }) => name === PLAN_MODULE) ?? WITHOUT_IMPORTS;
    // oxlint-disable-next-line no-this-alias -- compiled scripts outlive a loader, and must import through the current one
    activeLoader = this;
    if (recorder && realm.context) Object.defineProperties(realm.global, recorder.globals);
    if (this.modules.some(({ name }) => isGiven(name)))
      Reflect.set(HostError, "stackTraceLimit", FRAMES_WITH_LIBRARY);
  }

  get entry(): Instance {
    return this.instanceOf(this.modules[0]!);
  }

  /** The `require` of the plan's cases. */
  get requireInCase(): unknown {
    return this.commonjsScope(this.plan).require;
  }

  /** A `setup` runs before the load, and may require the teacher's modules. Undefined when nothing needs waiting for. */
  prepareForCase(): Promise<void> | undefined {
    if (this.plan.imports.length === 0) return undefined;
    const sources = this.unlinkedRequires(this.modules.filter(({ name }) => isGiven(name)));
    return sources.length > 0 ? this.linkAll(sources) : undefined;
  }

  async importInCase(specifier: string): Promise<object> {
    const module = isProvided(specifier)
      ? asModule(loadBuiltIn(specifier))
      : this.imported(specifier, this.plan);
    return (await this.evaluated(module)).namespace;
  }

  /** Whether this function is the teacher's or a package's, which the submission only imported. */
  isGivenFunction(target: Function): boolean {
    const text = sourceOf.call(target);
    const holders = this.modules.filter(({ code }) => code.includes(text));
    return holders.length > 0 && holders.every(({ name }) => isGiven(name));
  }

  async load(): Promise<void> {
    const linking = this.linkRequired();
    if (linking) await linking;
    const entry = this.modules[0]!;
    if (entry.format === "script") this.runScript(entry);
    else await (await this.link(entry)).evaluate();
  }

  /** Undefined when nothing needs waiting for. */
  linkRequired(): Promise<void> | undefined {
    const required = this.unlinkedRequires(this.modules);
    return required.length > 0 ? this.linkAll(required) : undefined;
  }

  /** For a page's `type="module"`, which is strict also without an import or export. */
  async loadAsModule(source: RunnableModule): Promise<void> {
    if (source.format === "script") this.runScript(source, true);
    else await (await this.link(source)).evaluate();
  }

  /** Linking is asynchronous and `require` is not, so whatever a script may require is linked first. */
  private unlinkedRequires(importers: RunnableModule[]): RunnableModule[] {
    return importers
      .flatMap((source) =>
        source.imports
          .filter(({ isRequired }) => isRequired)
          .map(({ specifier }) => this.resolve(specifier, source)),
      )
      .filter((source) => source.format === "module" && !this.instanceOf(source).esm);
  }

  private async linkAll(sources: RunnableModule[]): Promise<void> {
    for (const source of sources) await this.link(source);
  }

  instanceOf(source: RunnableModule): Instance {
    if (!this.instances.has(source)) {
      const commonjs = hostObject([
        ["exports", hostObject()],
        ["filename", filenameOf(source)],
      ]) as Instance["commonjs"];
      // The older idiom for "am I the program?" is `!module.parent`.
      Object.assign(commonjs, { parent: this.isMain && source === this.modules[0] ? null : hostObject() });
      this.instances.set(source, { commonjs, readers: new Map(), started: false });
    }
    return this.instances.get(source)!;
  }

  private resolve(specifier: string, importer: RunnableModule): RunnableModule {
    const name = importer.imports.find((own) => own.specifier === specifier)?.target;
    const target = this.modules.find((module) => module.name === name);
    if (!target)
      throw Object.assign(new HostError(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
    return target;
  }

  private commonjsScope(source: RunnableModule): Record<string, unknown> {
    const require = (specifier: string): unknown => {
      if (isProvided(specifier)) return loadBuiltIn(specifier);
      const target = this.resolve(specifier, source);
      if (target.format === "script") return this.runScript(target);
      const esm = this.instanceOf(target).esm!;
      if (esm.status === "linked") esm.evaluate().catch(() => {});
      if (esm.status === "errored") throw esm.error;
      return esm.namespace;
    };
    require.main = this.isMain ? this.entry.commonjs : undefined;
    const module = this.instanceOf(source).commonjs;
    const __filename = filenameOf(source);
    return { exports: module.exports, require, module, __filename, __dirname: path.dirname(__filename) };
  }

  private expose(source: RunnableModule, readers: (() => unknown)[]): void {
    source.topLevel.forEach((name, index) => this.instanceOf(source).readers.set(name, readers[index]!));
  }

  private runScript(source: RunnableModule, isStrict = false): unknown {
    const instance = this.instanceOf(source);
    if (instance.started) return instance.commonjs.exports;
    instance.started = true;
    const scope = this.commonjsScope(source);
    const { context } = realm;
    // A package expects of a bundler what it has in Node.
    const ofNode =
      context && isGiven(source.name) ? { process, Buffer, setImmediate, global: realm.global } : {};
    const $judge = (readers: (() => unknown)[]): void => this.expose(source, readers);
    const given = {
      ...ofNode,
      ...Object.fromEntries(givenNames(source).map((name) => [name, scope[name]])),
      $judge,
    };
    const options = { filename: traceName(source), ...Loader.sharedOptions(source) };
    const code = (): string => withPrologue(isStrict ? { ...source, strict: true } : source);
    // A function belongs to one realm, and each page has a new one. A script is compiled once for all.
    const compile = (): Function | vm.Script =>
      context
        ? new vm.Script(`(function (${Object.keys(given)}) {${code()}\n})`, options)
        : compileFunction(code(), Object.keys(given), options);
    if (!compiledScripts.has(source)) compiledScripts.set(source, compiling(source, compile));
    const compiled = compiledScripts.get(source)!;
    Reflect.apply(
      typeof compiled === "function" ? compiled : compiled.runInContext(context!),
      isStrict ? undefined : scope.exports,
      Object.values(given),
    );
    return instance.commonjs.exports;
  }

  static sharedOptions(source: RunnableModule): {
    lineOffset: number;
    importModuleDynamically: never;
  } {
    const importModule = (specifier: string): Promise<vm.Module> =>
      activeLoader.importDynamically(specifier, source);
    // Node's types disagree with each other on this callback; all accept a promise of a module.
    return { lineOffset: -1, importModuleDynamically: importModule as never };
  }

  private moduleFor(source: RunnableModule): vm.Module {
    const instance = this.instanceOf(source);
    if (source.format === "script") {
      const exports = this.runScript(source);
      return asModule(
        exports,
        undefined,
        source.name.startsWith(PACKAGE_PREFIX) ? defaultOfPackage(exports) : exports,
      );
    }
    const initializeImportMeta = (meta: ImportMeta): void => {
      const filename = filenameOf(source);
      const main = this.isMain && instance === this.entry;
      Object.assign(meta, {
        url: pathToFileURL(filename).href,
        filename,
        dirname: path.dirname(filename),
        main,
      });
      const $judge = (readers: (() => unknown)[]): unknown => {
        this.expose(source, readers);
        return this.commonjsScope(source);
      };
      Object.defineProperty(meta, "$judge", { value: $judge });
    };
    const options = {
      identifier: traceName(source),
      context: realm.context,
      initializeImportMeta,
      ...Loader.sharedOptions(source),
    };
    return (instance.esm ??= compiling(
      source,
      () => new SourceTextModule(`${withPrologue(source)}\n//${modulesMade++}`, options),
    ));
  }

  private imported(specifier: string, importer: RunnableModule): vm.Module {
    return isProvided(specifier)
      ? asModule(loadBuiltIn(specifier), this.program.reach)
      : this.moduleFor(this.resolve(specifier, importer));
  }

  private async link(target: RunnableModule | vm.Module): Promise<vm.Module> {
    const module = "code" in target ? this.moduleFor(target) : target;
    const linker: vm.ModuleLinker = (specifier, { identifier }) => {
      const importer = [...this.instances.keys()].find((source) => traceName(source) === identifier)!;
      const imported = this.imported(specifier, importer);
      this.linked.push(imported);
      return imported;
    };
    if (module.status === "unlinked") await module.link(linker);
    return module;
  }

  private async importDynamically(specifier: string, importer: RunnableModule): Promise<vm.Module> {
    return this.evaluated(this.imported(specifier, this.withImport(specifier, importer)));
  }

  private async evaluated(unlinked: vm.Module): Promise<vm.Module> {
    const module = await this.link(unlinked);
    if (module.status !== "evaluating") await module.evaluate();
    return module;
  }
}
