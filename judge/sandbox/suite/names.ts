// What the names in a test file mean that it does not declare.
import type { SuiteModule } from "../../value/suite-module.ts";
import { HostReferenceError, descriptorOf, host, isObject } from "../child/host.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import type { Lacks } from "./lacks.ts";
import type { Origins } from "./origins.ts";
import type { SuitePage } from "./page.ts";
import type { Registry } from "./registry.ts";
import type { Loaded, Variable } from "./run-module.ts";
import { STAND_IN } from "./stand-in.ts";

function variableIn({ module, names }: Loaded, name: string, withExports: boolean): Variable | undefined {
  const accessors = names.get(name);
  try {
    if (accessors) return { value: accessors[0](), write: accessors[1] };
  } catch {
    // It was only a type, or the file ended before its declaration.
  }
  const { exports } = module;
  if (!withExports || !isObject(exports) || !Object.keys(exports).includes(name)) return undefined;
  return { value: exports[name], write: (value) => (exports[name] = value) };
}

export class Names {
  /** What the suite has assigned to the framework's names. */
  private readonly assigned = new Map<string, unknown>();
  /** The functions that the suite has made global. The submission can neither replace nor hide them. */
  private readonly helpers = new Map<string, unknown>();
  /** The globals that were there before the submission. */
  private readonly standard = new Set(Reflect.ownKeys(host));
  private window: object | undefined;

  constructor(
    private readonly load: SuiteLoad,
    private readonly registry: Registry,
    private readonly lacks: Lacks,
    private readonly origins: Origins,
    private readonly framework: ReadonlyMap<string, () => unknown>,
    private readonly page: SuitePage | undefined,
  ) {}

  /** `$names` throws for a name that nobody has, and `$maybe` is for `typeof`. */
  scopeFor(importer: SuiteModule): { $names: object; $maybe: object; $use: object } {
    const set = (_: object, name: string, value: unknown): boolean => (this.assign(name, value), true);
    return {
      $names: new Proxy(
        {},
        {
          get: (_, name: string) => (this.find(name) ?? this.windowFor(name) ?? this.refuse(name)).value,
          set,
        },
      ),
      $maybe: new Proxy({}, { get: (_, name: string) => this.find(name)?.value }),
      $use: this.lacks.usersFor(importer),
    };
  }

  /** Called before each of the submission's files loads, and after the tests have. */
  keepHelpers(): void {
    for (const name of Object.keys(host).filter((own) => !this.standard.has(own))) {
      const value: unknown = descriptorOf(host, name)?.value;
      // A test that quotes the name may put a spy there.
      const isQuoted = [..."'\"`"].some((mark) => this.origins.isIn("tests", mark + name + mark));
      if (this.origins.isTrusted(value) && !isQuoted) this.helpers.set(name, value);
    }
  }

  private assign(name: string, value: unknown): void {
    this.helpers.delete(name);
    if (this.framework.has(name)) this.assigned.set(name, value);
    else
      (
        (this.page?.variable(name) ?? this.findLoaded(name))?.write ?? ((own) => Reflect.set(host, name, own))
      )(value);
  }

  /** Without a page, a test that was written for the browser finds the same names on `window`. */
  private windowFor(name: string): Pick<Variable, "value"> | undefined {
    if (name !== "window") return undefined;
    const find = (key: string | symbol): Pick<Variable, "value"> | undefined =>
      typeof key === "string" ? this.find(key) : undefined;
    const set = (_: object, key: string, value: unknown): boolean => (this.assign(key, value), true);
    const traps: ProxyHandler<object> = {
      get: (_, key) => find(key)?.value,
      has: (_, key) => find(key) !== undefined,
      set,
      defineProperty: (_, key: string, { value }) => set(_, key, value),
      getOwnPropertyDescriptor: (_, key) =>
        find(key) && { value: find(key)!.value, writable: true, enumerable: true, configurable: true },
    };
    return { value: (this.window ??= new Proxy({}, traps)) };
  }

  private find(name: string): Pick<Variable, "value"> | undefined {
    if (this.framework.has(name))
      return { value: this.assigned.has(name) ? this.assigned.get(name) : this.framework.get(name)!() };
    if (this.helpers.has(name)) {
      const now: unknown = descriptorOf(host, name)?.value;
      return { value: this.origins.isTrusted(now) ? now : this.helpers.get(name) };
    }
    const inPage = this.page?.variable(name);
    if (inPage) return inPage;
    const isStudents = this.load.studentNames.includes(name);
    const global = (): Pick<Variable, "value"> | undefined =>
      name in host &&
      !(isStudents && this.standard.has(name) && /\[native code]/.test(String(Reflect.get(host, name))))
        ? { value: Reflect.get(host, name) }
        : undefined;
    const isGlobal = this.standard.has(name) ? !isStudents : this.isSetBySuite(name);
    const early =
      (isGlobal ? global() : undefined) ?? this.findLoaded(name) ?? global() ?? this.page?.member(name);
    if (early || this.load.hasStandIn) return early ?? { value: STAND_IN };
    const entry = this.page && this.load.loadsEntry ? undefined : this.entry();
    return entry && (variableIn(entry, name, true) ?? global());
  }

  /** Such a global goes before a variable of the student's that happens to have its name. */
  private isSetBySuite(name: string): boolean {
    if (!(name in host)) return false;
    const assignment = new RegExp(String.raw`\bglobal(This)?\)*\.${name.replace(/\W/g, ".")}\s*=[^=]`);
    return this.load.modules.some(({ side, code }) => side === "tests" && assignment.test(code));
  }

  private entry(): Loaded | undefined {
    const source = this.registry.sourceOf(this.load.entry ?? "");
    return source && this.registry.load(source);
  }

  /** As scripts on one page do, the helpers that nothing imports share their top level. */
  private findLoaded(name: string): Variable | undefined {
    const { start, entry = "" } = this.load;
    const others = [...this.registry.loaded.values()].filter(({ source }) => source.side === "submission");
    const holders = [...start.slice(0, -1), entry].flatMap((own) => this.registry.loaded.get(own) ?? []);
    for (const holder of [...holders, ...others]) {
      const found = variableIn(holder, name, holder.source.side === "submission");
      if (found) return found;
    }
    return undefined;
  }

  private refuse(name: string): never {
    this.lacks.noteFreeName(name);
    throw new HostReferenceError(`${name} is not defined`);
  }
}
