import { spliced } from "../../analysis/splice.ts";
import { PACKAGE_PREFIX, PLAN_MODULE } from "../../value/given.ts";
import { counting } from "../step-marks.ts";
import type { LabModule, Variant } from "./protocol.ts";
import type { Stage } from "./stage.ts";
import { moduleStandIn } from "./stand-ins.ts";

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const PARAMETERS = "$step, $see, $expose, require, module, exports";
const unchanged = new WeakMap<LabModule, Function>();
/** A package is slow to load, and is taken to keep nothing from one run to the next. */
const packages = new Map<string, unknown>();

function compile({ prologue }: LabModule, text: string): Function {
  // A function of its own lets the code declare any of the names that it is given.
  const body = (kind: string): string =>
    `return (${kind}function () {${prologue}\n${counting(text)}\n}).call(exports)`;
  try {
    return new Function(PARAMETERS, body(""));
  } catch (error) {
    if (!text.includes("await")) throw error;
    return new AsyncFunction(PARAMETERS, body("async "));
  }
}

/** Throws if a change makes no sound code. */
export function compileAll(modules: LabModule[], changes: Variant[]): Map<LabModule, Function> {
  return new Map(
    modules.map((module) => {
      const splices = changes.flatMap((change) => (change.module === module.name ? change.splices : []));
      if (splices.length > 0) return [module, compile(module, spliced(module.text, splices))];
      if (!unchanged.has(module)) unchanged.set(module, compile(module, module.text));
      return [module, unchanged.get(module)!];
    }),
  );
}

/** The modules of one run. */
export class Instances {
  /** What the entry declares. */
  declared: object = {};
  private readonly loaded = new Map<LabModule, { exports: unknown }>();
  private readonly modules: LabModule[];

  constructor(
    private readonly compiled: Map<LabModule, Function>,
    private readonly stage: Stage,
    private readonly globals: Record<string, unknown>,
    private readonly isProgram: boolean,
  ) {
    this.modules = [...compiled.keys()];
  }

  get exports(): unknown {
    return this.loaded.get(this.modules[0]!)?.exports;
  }

  /** Gives a promise if the file awaits something at its top level. */
  loadEntry(): unknown {
    return this.load(this.modules[0]!);
  }

  readonly requireInCase = (specifier: string): unknown =>
    this.require(
      specifier,
      this.modules.find(({ name }) => name === PLAN_MODULE),
    );

  private require(specifier: string, importer: LabModule | undefined): unknown {
    const target = this.modules.find(({ name }) => name === importer?.targets[specifier]);
    if (!target) return moduleStandIn(specifier, this.stage, this.globals, require);
    if (packages.has(target.name)) return packages.get(target.name);
    if (!this.loaded.has(target)) this.load(target);
    const { exports } = this.loaded.get(target)!;
    if (target.name.startsWith(PACKAGE_PREFIX)) packages.set(target.name, exports);
    return exports;
  }

  private load(source: LabModule): unknown {
    const module = { exports: {} };
    this.loaded.set(source, module);
    const isEntry = source === this.modules[0];
    const expose = (declared: object, exported: object): void => {
      if (isEntry) this.declared = declared;
      Object.defineProperties(module.exports, Object.getOwnPropertyDescriptors(exported));
    };
    const own = Object.assign((specifier: string) => this.require(specifier, source), {
      main: this.isProgram && isEntry ? module : undefined,
    });
    return this.compiled.get(source)!(this.stage.step, this.stage.see, expose, own, module, module.exports);
  }
}
