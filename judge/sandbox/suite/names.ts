// What the names in a test file mean that it does not declare, and whether the submission has those that it uses.
import { LACKING_PREFIX, type SuiteModule, WHOLE_MODULE } from "../../value/suite-module.ts";
import { HostReferenceError, descriptorOf, host, isObject } from "../child/host.ts";
import type { TestFailure } from "../protocol.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import type { Frames } from "./frames.ts";
import type { Origins } from "./origins.ts";
import type { Registry } from "./registry.ts";
import type { Loaded } from "./run-module.ts";
import { STAND_IN } from "./stand-in.ts";

type Lack = Extract<TestFailure, { kind: "missing" }>;
type Origin = [specifier?: string, name?: string];

interface Variable {
  value: unknown;
  write: (value: unknown) => void;
}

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
  /** Set when the running test has used something that the submission lacks. That fails it. */
  lack: Lack | undefined;
  /** The last such thing that was only read. It explains a failure, and causes none. */
  doubt: Lack | undefined;
  /** One that was read while the tests were registered, and may be called under another name. */
  earlier: Lack | undefined;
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
    private readonly frames: Frames,
    private readonly origins: Origins,
    private readonly framework: ReadonlyMap<string, () => unknown>,
  ) {}

  /** `$names` throws for a name that nobody has, and `$maybe` is for `typeof`. */
  scopeFor(importer: SuiteModule): { $names: object; $maybe: object; $use: object } {
    const use = (name: string) => (value: unknown, origin: Origin, isCalled: boolean, key?: string) => {
      if (typeof value !== "function" || key !== undefined)
        this.noteUse(importer, name, value, origin, isCalled, key);
      return value;
    };
    const users: Record<string, unknown> = Object.create(
      new Proxy(
        {},
        { get: (_, name: string) => Object.defineProperty(users, name, { value: use(name) })[name] },
      ),
    );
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
      $use: users,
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
    else (this.findLoaded(name)?.write ?? ((own) => Reflect.set(host, name, own)))(value);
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
    const isStudents = this.load.studentNames.includes(name);
    const global = (): Pick<Variable, "value"> | undefined =>
      name in host &&
      !(isStudents && this.standard.has(name) && /\[native code]/.test(String(Reflect.get(host, name))))
        ? { value: Reflect.get(host, name) }
        : undefined;
    const early =
      (this.standard.has(name) && !isStudents ? global() : undefined) ?? this.findLoaded(name) ?? global();
    if (early || this.load.hasStandIn) return early ?? { value: STAND_IN };
    const entry = this.entry();
    return entry && (variableIn(entry, name, true) ?? global());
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

  private lackOf(name: string, holder: Loaded | undefined, more: Partial<Lack> = {}): Lack {
    const exports = holder?.module.exports;
    const available = [...(holder?.names.keys() ?? []), ...(isObject(exports) ? Object.keys(exports) : [])];
    return {
      kind: "missing",
      frames: this.frames.inTests(),
      absent: {
        name: name.slice(0, 200),
        available: [...new Set(available)].filter((own) => own.length < 200).slice(0, 500),
      },
      ...more,
    };
  }

  private refuse(name: string): never {
    if (!this.load.hidesGiven)
      this.lack ??= this.lackOf(name, this.registry.loaded.get(this.load.entry ?? ""));
    throw new HostReferenceError(`${name} is not defined`);
  }

  private noteUse(
    importer: SuiteModule,
    local: string,
    value: unknown,
    origin: Origin,
    isCalled: boolean,
    key?: string,
  ): void {
    const [specifier, name] = [origin[0], origin[1]];
    if (specifier === undefined) {
      if (value === undefined) this.lack ??= this.doubt ?? this.earlier;
      return;
    }
    if (name !== undefined && value !== undefined && (key !== undefined || !isCalled)) return;
    if (name === undefined && key !== undefined && isObject(value) && key in value) return;
    const target = this.registry.resolve(specifier, importer);
    const holder = this.registry.loaded.get(target);
    if (this.registry.mocks.has(target) || this.load.hasStandIn) return;
    if (target.startsWith(LACKING_PREFIX)) {
      this.lack ??= this.lackOf("", undefined, { file: specifier });
      return;
    }
    const exports = holder?.module.exports;
    const wanted = name ?? key ?? WHOLE_MODULE;
    if (holder?.source.side !== "submission" || (name === undefined && key === undefined && !isCalled))
      return;
    const isThere = isObject(exports) && wanted in exports && (name !== undefined || key !== undefined);
    if (isThere && (!isCalled || key !== undefined)) return;
    const lack = this.lackOf(wanted, holder, {
      file: specifier,
      isUnexported: holder.names.has(wanted === "default" || wanted === WHOLE_MODULE ? local : wanted),
    });
    if (isThere) lack.absent.notCallable = true;
    if (name === undefined && !isCalled) this.doubt = lack;
    else this.lack ??= lack;
  }
}
