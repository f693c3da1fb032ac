import {
  type Call,
  type Expression,
  type NameExpression,
  type Statement,
  PYTHON_GLOBALS,
  isBuiltIn,
} from "../../value/expression.ts";
import { type Outline, camelCase, parameterLists, placeArguments } from "../../value/names.ts";
import type { Wire } from "../../value/wire.ts";
import type { Absence } from "../protocol.ts";
import type { ArgumentWatch } from "./argument-watch.ts";
import { build } from "./describe.ts";
import { className, host, hostArray, hostMap, hostObject, hostSet, isObject, isThenable } from "./host.ts";
import { currentLoader } from "./loader.ts";
import { BUILT_IN_FUNCTIONS, PythonName, TYPE_TESTS } from "./python-built-ins.ts";
import { compare, getItem, operate, setItem, slice } from "./python-operators.ts";
import { distinct, isNone, isTruthy, iterate } from "./python-values.ts";
import { type Found, type CaseScope, memberAbsence, memberName } from "./scope.ts";
import { Missing } from "./thrown.ts";

type Part = Expression<Wire>;

/** Yields each promise that must be awaited first. Most calls return none, and then nothing waits. */
export type Evaluation<T = unknown> = Generator<unknown, T, unknown>;

export function* awaited(value: unknown): Evaluation {
  return isThenable(value) ? yield value : value;
}

function ancestry(type: unknown): string[] {
  return typeof type === "function" && type.name ? [type.name, ...ancestry(Object.getPrototypeOf(type))] : [];
}

/** Runs one Python statement against the submission. */
export class PythonEvaluator {
  /** A property that was read and is not there. It reads as undefined, as it would in JavaScript. */
  absent: Absence | undefined;

  constructor(
    private readonly scope: CaseScope,
    private readonly outline: Outline,
    private readonly watch?: ArgumentWatch,
  ) {}

  *run({ target, value }: Statement<Wire>): Evaluation {
    const result = yield* awaited(yield* this.evaluate(value));
    if (!target) return result;
    yield* this.assign(target, result);
    return undefined;
  }

  private *assign(target: Part, value: unknown): Evaluation<void> {
    if (target.kind === "name") this.scope.variables[target.name] = value;
    else if (target.kind === "index")
      setItem(yield* this.evaluate(target.owner), yield* this.evaluate(target.index), value);
    else if (target.kind === "attribute") {
      const owner = (yield* this.evaluate(target.owner)) as Record<string, unknown>;
      owner[memberName(owner, target.name) ?? camelCase(target.name)] = value;
    } else if (target.kind === "list") {
      const values = iterate(value);
      if (values.length !== target.items.length)
        throw new RangeError(`expected ${target.items.length} values, got ${values.length}`);
      for (const [index, item] of target.items.entries()) yield* this.assign(item, values[index]);
    }
  }

  private *all(parts: Part[]): Evaluation<unknown[]> {
    const values = [];
    for (const part of parts) values.push(yield* this.evaluate(part));
    return values;
  }

  private *evaluate(part: Part): Evaluation {
    switch (part.kind) {
      case "literal":
        return build(part.literal);
      case "name":
        return this.read(part);
      case "list":
        return hostArray(yield* this.all(part.items));
      case "set":
        return hostSet(distinct(yield* this.all(part.items)));
      case "dict": {
        const entries: [unknown, unknown][] = [];
        for (const entry of part.entries) entries.push((yield* this.all(entry)) as [unknown, unknown]);
        return part.form === "object" ? hostObject(entries) : hostMap(entries);
      }
      case "attribute": {
        const owner = yield* this.owner(part.owner, part.name);
        const name = memberName(owner, part.name);
        if (name === undefined) this.absent = new Missing(memberAbsence(owner, part.name)).absent;
        return owner[name ?? part.name];
      }
      case "index":
        return getItem(yield* this.evaluate(part.owner), yield* this.evaluate(part.index));
      case "slice":
        return slice(yield* this.evaluate(part.owner), yield* this.all(part.bounds));
      case "call":
        return yield* this.call(part);
      case "unary": {
        const operand = yield* this.evaluate(part.operand);
        return part.operator === "not" ? !isTruthy(operand) : operate(part.operator, 0, operand);
      }
      case "binary": {
        const left = yield* this.evaluate(part.left);
        if (part.operator !== "and" && part.operator !== "or")
          return operate(part.operator, left, yield* this.evaluate(part.right));
        return isTruthy(left) === (part.operator === "or") ? left : yield* this.evaluate(part.right);
      }
      case "compare": {
        let left = yield* this.evaluate(part.operands[0]!);
        for (const [index, operator] of part.operators.entries()) {
          const right = yield* this.evaluate(part.operands[index + 1]!);
          if (!compare(operator, left, right)) return false;
          left = right;
        }
        return true;
      }
    }
  }

  private find({ name, ofSubmission, isBuiltIn: isNotTheirs }: NameExpression): Found | undefined {
    if (isNotTheirs) return undefined;
    return ofSubmission ? this.scope.findDeclared(name) : this.scope.find(name);
  }

  private read(part: NameExpression): unknown {
    const found = this.find(part);
    if (found) return found.value;
    if (!part.ofSubmission && (TYPE_TESTS.has(part.name) || isBuiltIn(part.name)))
      return new PythonName(part.name);
    throw new Missing(this.scope.absence(part.name));
  }

  private *owner(part: Part, member: string): Evaluation<Record<string, unknown>> {
    const isGlobal =
      part.kind === "name" && !part.ofSubmission && PYTHON_GLOBALS.includes(part.name) && !this.find(part);
    const owner = isGlobal ? Reflect.get(host, part.name) : yield* this.evaluate(part);
    if (isNone(owner))
      throw new TypeError(`Cannot read properties of ${owner} (reading '${camelCase(member)}')`);
    return owner;
  }

  private *callee(callee: Part): Evaluation<Found | undefined> {
    if (callee.kind === "name") return this.find(callee);
    if (callee.kind !== "attribute") return { value: yield* this.evaluate(callee), name: "" };
    const holder = yield* this.owner(callee.owner, callee.name);
    const name = memberName(holder, callee.name);
    const value = name === undefined ? undefined : holder[name];
    if (typeof value === "function") return { value, name: name!, holder };
    throw new Missing({ ...memberAbsence(holder, callee.name), notCallable: name !== undefined });
  }

  private *call({ callee, positional, named, cast }: Call<Wire>): Evaluation {
    const found = yield* this.callee(callee);
    const target = found?.value;
    const builtIn =
      callee.kind === "name" && !callee.ofSubmission && isBuiltIn(callee.name) ? callee.name : undefined;
    if (typeof target !== "function" && !builtIn) {
      if (cast && !(callee.kind === "name" && callee.ofSubmission)) return yield* this.evaluate(cast);
      if (callee.kind !== "name") throw new TypeError("the result is not a function");
      throw new Missing({ ...this.scope.absence(callee.name), notCallable: found !== undefined });
    }
    const values = yield* this.all(positional);
    const options: [string, unknown][] = [];
    for (const [name, part] of named) options.push([name, yield* this.evaluate(part)]);
    if (typeof target !== "function")
      return BUILT_IN_FUNCTIONS[builtIn!](values, Object.fromEntries(options));

    const names =
      options.length > 0
        ? [`${className(found!.holder)}.${found!.name}`, ...ancestry(target), found!.name]
        : [];
    const placed = placeArguments(values, options, parameterLists(this.outline, names));
    const isWatched = this.watch && !currentLoader().isGivenFunction(target);
    const compareArguments = isWatched ? this.watch.remember(placed) : undefined;
    const constructs = this.constructs(target, found!.name, callee.kind === "attribute");
    const result = yield* awaited(
      constructs ? Reflect.construct(target, placed) : Reflect.apply(target, found!.holder, placed),
    );
    compareArguments?.();
    return result;
  }

  private constructs(target: Function, name: string, isMethod: boolean): boolean {
    const prototype = Object.getOwnPropertyDescriptor(target, "prototype");
    if (!prototype) return false;
    // Only a class has a prototype that cannot be replaced; JavaScript's own `Number` is not meant here.
    if (!prototype.writable) return Function.prototype.toString.call(target).startsWith("class");
    const hasMethods = isObject(prototype.value) && Object.keys(prototype.value).length > 0;
    return !isMethod && (hasMethods || this.outline.constructors.includes(target.name || name));
  }
}
