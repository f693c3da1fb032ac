import { types } from "node:util";
import vm from "node:vm";
import { isGiven } from "../../value/given.ts";
import type { RunnableModule, SnippetAction } from "../protocol.ts";
import type { ArgumentWatch } from "./argument-watch.ts";
import type { ChildEnvironment } from "./environment.ts";
import { HostReferenceError, HostTypeError, isThenable, whenSettled } from "./host.ts";
import { currentLoader } from "./loader.ts";
import { realm } from "./realm.ts";
import { type CaseScope, memberAbsence } from "./scope.ts";
import { Missing } from "./thrown.ts";

const { compileFunction } = vm;
const { toString: sourceOf } = Function.prototype;

type Call = (...values: unknown[]) => unknown;

/** Runs a context's cases that are written in JavaScript. What one declares stays for the later ones. */
export class Snippets {
  /** That of the case in hand, also for a function that an earlier case declared. */
  watch: ArgumentWatch | undefined;
  /** Inside `typeof`, where an absent name is no fault. */
  private isLenient = false;
  private readonly submission: object;

  constructor(
    private readonly scope: CaseScope,
    private readonly modules: RunnableModule[],
    private readonly caseNames: ChildEnvironment["caseNames"],
  ) {
    this.submission = new Proxy(
      {},
      {
        has: (_, name) => typeof name === "string" && scope.findDeclared(name) !== undefined,
        get: (_, name) => (typeof name === "string" ? this.declared(name) : undefined),
      },
    );
  }

  /** `finish` gets the case's value at the moment that the case has it. */
  async run<T>(action: SnippetAction, finish: (value: unknown) => Promise<T>): Promise<T> {
    let body!: () => Promise<unknown>;
    let finished: Promise<T> | undefined;
    const loader = currentLoader();
    const preparing = loader.prepareForCase();
    if (preparing) await preparing;
    const judge = {
      import: (specifier: string) => loader.importInCase(specifier),
      define: (defined: typeof body) => (body = defined),
      keep: (declared: object, assigned: string[]) => this.keep(declared, assigned),
      result: (value: unknown) => (finished = finish(value)),
      callee: (name: string, value: unknown) => this.callee(name, value),
      method: (owner: unknown, key: PropertyKey) => this.method(owner, key),
      type: (value: unknown) => this.type(value),
      leniently: (look: () => string) => this.leniently(look),
    };
    const code = `with ($names) (function () { "use strict"; ${action.code}\n})();`;
    compileFunction(code, ["$names", "$judge"], { filename: "testplan", parsingContext: realm.context })(
      this.names(action),
      judge,
    );
    await body();
    // A later case may await it, so its rejection is not left unhandled.
    for (const name of action.declares) {
      const value = this.scope.variables[name];
      if (types.isPromise(value))
        whenSettled(
          value,
          () => {},
          () => {},
        );
    }
    return finished ?? finish(undefined);
  }

  private keep(declared: object, assigned: string[]): void {
    const { variables } = this.scope;
    Object.defineProperties(variables, Object.getOwnPropertyDescriptors(declared));
    for (const name of Array.from(assigned))
      if (!(name in realm.global) && !this.scope.find(name)) variables[name] = undefined;
  }

  private names({ namespace, reach, names }: SnippetAction): object {
    const { scope } = this;
    const isSupplied = (name: string): boolean =>
      name === namespace || name === "submission" || name === "require";
    const isWanted = (name: string): boolean =>
      !this.isLenient &&
      !(realm.context ? name in realm.global : Object.hasOwn(realm.global, name)) &&
      reach.words.includes(name);
    const isBuiltIn = (name: string): boolean =>
      names?.builtIn.includes(name) === true && name in realm.global && !(name in scope.variables);
    const isStudents = (name: string): boolean => names?.student.includes(name) === true;
    return new Proxy(scope.variables, {
      has: (_, name) =>
        typeof name === "string" &&
        name !== "$judge" &&
        (this.caseNames.has(name) || !isBuiltIn(name)) &&
        (this.caseNames.has(name) ||
          isSupplied(name) ||
          isStudents(name) ||
          isWanted(name) ||
          scope.find(name) !== undefined),
      set: (variables, name: string, value) => {
        if (!scope.find(name)) throw new HostReferenceError(`${name} is not defined`);
        variables[name] = value;
        return true;
      },
      get: (variables, name) => {
        if (typeof name !== "string") return undefined;
        if (name in variables) return variables[name];
        if (this.caseNames.has(name)) return this.caseNames.get(name)!();
        // Sloppy JavaScript declares `escape = (text) => …` by replacing the global.
        if (isStudents(name) && !scope.findDeclared(name) && this.isStudentsFunction(realm.global[name]))
          return realm.global[name];
        if (name !== "submission" && (!isSupplied(name) || scope.findDeclared(name)))
          return this.declared(name);
        return name === "require" ? currentLoader().requireInCase : this.submission;
      },
    });
  }

  private declared(name: string): unknown {
    const found = this.scope.findDeclared(name);
    if (!found && !this.isLenient) throw new Missing(this.scope.absence(name));
    return found?.value;
  }

  private leniently(look: () => string): string {
    this.isLenient = true;
    try {
      return look();
    } finally {
      this.isLenient = false;
    }
  }

  private callee(name: string, value: unknown): Call {
    const found = this.scope.findDeclared(name);
    const isDeclared = found !== undefined && found.value === value;
    if (typeof value === "function")
      return this.bound(value, isDeclared ? found.holder : undefined, isDeclared);
    if (isDeclared) throw new Missing({ ...this.scope.absence(name), notCallable: true });
    throw new HostTypeError(`${name} is not a function`);
  }

  private method(owner: unknown, key: PropertyKey): Call {
    if (owner === this.submission) return this.callee(String(key), this.declared(String(key)));
    if (owner === null || owner === undefined)
      throw new HostTypeError(`Cannot read properties of ${owner} (reading '${String(key)}')`);
    const value = (owner as Record<PropertyKey, unknown>)[key];
    if (typeof value !== "function")
      throw new Missing({ ...memberAbsence(owner, String(key)), notCallable: value !== undefined });
    // `f.call(…)` is a call of `f`.
    return this.bound(value, owner, (key === "call" || key === "apply") && this.isWatched(owner));
  }

  private type(value: unknown): unknown {
    if (!this.isWatched(value)) return value;
    return new Proxy(value as Function, {
      construct: (type, values) => this.watching(values, () => Reflect.construct(type, values)) as object,
    });
  }

  private bound(target: Function, holder: unknown, isDeclared: boolean): Call {
    return (...values) => {
      if (this.isWatched(target) || (isDeclared && this.watch && !currentLoader().isGivenFunction(target)))
        return this.watching(values, () => Reflect.apply(target, holder, values));
      // In `rows.map(f)`, the calls of `f` are the ones to watch.
      const callsBack =
        this.watch &&
        Array.isArray(holder) &&
        !/^(push|unshift|concat|includes|(last)?indexOf)$/i.test(target.name);
      const passed = callsBack
        ? values.map((value) =>
            this.isWatched(value) ? this.bound(value as Function, undefined, true) : value,
          )
        : values;
      return Reflect.apply(target, holder, passed);
    };
  }

  /** Only the student's own functions must keep their arguments: the teacher's and JavaScript's need not. */
  private isWatched(value: unknown): boolean {
    return this.watch !== undefined && this.isStudentsFunction(value);
  }

  private isStudentsFunction(value: unknown): boolean {
    return (
      typeof value === "function" &&
      this.modules.some(({ name, code }) => !isGiven(name) && code.includes(sourceOf.call(value)))
    );
  }

  private watching(values: unknown[], call: () => unknown): unknown {
    const compare = this.watch?.remember(Array.from(values));
    const result = call();
    if (compare && isThenable(result)) whenSettled(result, compare, () => {});
    else compare?.();
    return result;
  }
}
