// Runs the code of one module, with what its rewriting relies on.
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import type { SuiteModule } from "../../value/suite-module.ts";
import { HostTypeError, hostObject, process } from "../child/host.ts";
import { traceName } from "../protocol.ts";

const { compileFunction } = vm;
const WORKDIR = process.cwd();
const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

/** An assignment to an imported name lands here. */
const CONSTANT = Object.freeze({
  set value(_: unknown) {
    throw new HostTypeError("Assignment to constant variable.");
  },
});

type Accessors = [read: () => unknown, write: (value: unknown) => void];

export interface Variable {
  value: unknown;
  write: (value: unknown) => void;
}

export interface Loaded {
  source: SuiteModule;
  module: { exports: unknown };
  /** Each top-level name, whether it is exported or not. */
  names: Map<string, Accessors>;
  /** Set while it waits for a top-level `await`. */
  pending?: Promise<void>;
}

/** In a box, since a namespace may have a `then`. */
export interface Imported {
  namespace: object;
}

interface Surroundings {
  require: unknown;
  import: (specifier: string) => Imported | Promise<Imported>;
  importLater: (specifier: unknown) => Promise<unknown>;
  /** Under Jest and vitest, an export is undefined until its declaration has run. */
  readsEarly: boolean;
  /** `judge` is added to `$judge`, and the rest are variables. */
  ofTests: { judge: object };
}

export const filenameOf = ({ name }: SuiteModule): string =>
  path.join(WORKDIR, name.replace(/^\/(suite|support|workdir)\//, ""));

export function unloaded(source: SuiteModule): Loaded {
  const filename = filenameOf(source);
  const module = hostObject(
    Object.entries({ exports: hostObject(), id: filename, filename, parent: hostObject() }),
  );
  return { source, module: module as Loaded["module"], names: new Map() };
}

/** A test may replace an export with a spy. */
function defineExport(exports: object, name: string, read: () => unknown): void {
  const set = (value: unknown): void => defineExport(exports, name, () => value);
  Object.defineProperty(exports, name, { get: read, set, enumerable: true, configurable: true });
}

function orUndefined(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** An ES module stops after its prologue until its imports are there: as a generator, or at an `await`. */
function textOf({ topLevel, esm, strict, code }: SuiteModule): string {
  const accessors = topLevel.map((name) => `[() => ${name}, ($value) => { ${name} = $value; }]`);
  const head = `${strict ? '"use strict";' : ""}$judge.expose([${accessors}]);`;
  if (!esm) return `${head}\n${code}`;
  const pause = esm.isAsync ? "const $linked = $judge.link(); if ($linked) await $linked;" : "yield;";
  return `return ${esm.isAsync ? "async function" : "function*"} () {${head}${esm.prologue}${pause}\n${code}\n};`;
}

const compiled = new Map<SuiteModule, Function>();

function callWith(source: SuiteModule, self: unknown, variables: object): unknown {
  const given = Object.entries(variables).filter(
    ([name]) => !COMMONJS_NAMES.includes(name) || !source.topLevel.includes(name),
  );
  const [names, values] = [given.map(([name]) => name), given.map(([, value]) => value)];
  if (!compiled.has(source))
    compiled.set(
      source,
      compileFunction(textOf(source), names, { filename: traceName(source), lineOffset: -1 }),
    );
  return Reflect.apply(compiled.get(source)!, self, values);
}

/** The imports of an ES module. */
class Links {
  /** `$m` in its code. */
  readonly namespaces: object[] = [];
  /** Which of them it passes on with `export *`. */
  stars: number[] = [];

  constructor(
    private readonly specifiers: string[],
    private readonly exports: object,
    private readonly load: Surroundings["import"],
  ) {
    // In a cycle, a function of this module can be called before its imports are all there.
    for (const [index, specifier] of specifiers.entries()) {
      const get = (): object => (load(specifier) as Imported).namespace;
      Object.defineProperty(this.namespaces, index, { get, configurable: true });
    }
  }

  /** Gives a promise only where it has to wait. */
  link(): Promise<unknown> | undefined {
    const waiting = this.specifiers.flatMap((specifier, index) => {
      const imported = this.load(specifier);
      const keep = ({ namespace }: Imported): void => this.keep(index, namespace);
      return imported instanceof Promise ? imported.then(keep) : (keep(imported), []);
    });
    return waiting.length > 0 ? Promise.all(waiting) : undefined;
  }

  private keep(index: number, namespace: object): void {
    Object.defineProperty(this.namespaces, index, { value: namespace });
    for (const name of this.stars.includes(index) ? Object.keys(namespace) : [])
      if (name !== "default" && !Object.hasOwn(this.exports, name))
        defineExport(this.exports, name, () => Reflect.get(namespace, name));
  }
}

export function runModule(own: Loaded, surroundings: Surroundings): void {
  const { source, module } = own;
  const exports = module.exports as object;
  const filename = filenameOf(source);
  const dirname = path.dirname(filename);
  const { judge, ...ofTests } = surroundings.ofTests;
  const links = new Links(source.esm?.imports ?? [], exports, surroundings.import);
  let meta: object | undefined;
  const $judge = {
    ...judge,
    constant: CONSTANT,
    expose: (all: Accessors[]) => source.topLevel.forEach((name, index) => own.names.set(name, all[index]!)),
    exports(getters: [string, () => unknown][], stars: number[]) {
      Object.defineProperty(exports, "__esModule", { value: true });
      for (let index = 0; index < getters.length; index++) {
        const { 0: name, 1: read } = getters[index]!;
        defineExport(exports, name, surroundings.readsEarly ? () => orUndefined(read) : read);
      }
      links.stars = Array.from(stars);
    },
    nameDefault: (value: Function) => Object.defineProperty(value, "name", { value: "default" }),
    link: () => links.link(),
    import: surroundings.importLater,
    get meta() {
      const url = pathToFileURL(filename).href;
      return (meta ??= hostObject(Object.entries({ url, filename, dirname, env: process.env })));
    },
  };
  const commonjs = {
    exports,
    require: surroundings.require,
    module,
    __filename: filename,
    __dirname: dirname,
  };
  const start = callWith(source, exports, {
    ...commonjs,
    ...ofTests,
    $judge,
    $m: links.namespaces,
  }) as Function;
  if (!source.esm) return;

  const started: unknown = Reflect.apply(start, undefined, []);
  const waiting = source.esm.isAsync ? Promise.resolve(started) : finish(started as Generator, links);
  own.pending = waiting?.then(() => void (own.pending = undefined));
  // Whoever imports it hears of an error.
  own.pending?.catch(() => {});
}

/** Our own realm's, since the submission can replace the one that a generator inherits. */
const { next } = (function* () {})();

function finish(body: Generator, links: Links): Promise<unknown> | undefined {
  const step = (): void => void next.call(body);
  step();
  const waiting = links.link();
  return waiting ? waiting.then(step) : void step();
}
