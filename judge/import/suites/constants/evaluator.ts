// Works out the expressions of a test file that need no running code. It reads the syntax tree, and calls
// nothing but the functions in built-ins.ts.
import { specifierOf } from "../../../analysis/imports.ts";
import { type Node, isFunction, keyName, unwrapped } from "../../../analysis/syntax.ts";
import { frameworkGlobal, frameworkMember, patternOf } from "../framework.ts";
import type { Reading } from "../reading.ts";
import { type Scope, UNSET } from "../scope.ts";
import { Api, Closure, Module, globalName, isObject, isOpaque, isRecord, objectsIn } from "../values.ts";
import { CONSTANTS, type Callable, callBuiltIn, callMethod, isIterator } from "./built-ins.ts";
import { MAX_SIZE, isData, isReadable, need, prepareChange } from "./known.ts";
import { BINARY, UNARY } from "./operators.ts";
import { bindPattern, callClosure } from "./statements.ts";

const MAX_OPERATIONS = 200_000;
const GLOBAL_VALUES: Record<string, unknown> = { undefined, NaN, Infinity };

type Of<Type extends Node["type"]> = Extract<Node, { type: Type }>;

function setField(target: object, key: string, value: unknown): void {
  Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Each method throws UNKNOWN where it cannot go on. */
export class Evaluator {
  private operations = 0;

  constructor(
    readonly reading: Reading,
    /** For code that runs later: it may change nothing, and read nothing that the file changes. */
    private readonly isDeferred: boolean,
  ) {}

  spend(operations = 1): void {
    need((this.operations += operations) < MAX_OPERATIONS);
  }

  value(wrapped: Node, scope: Scope): unknown {
    const value = this.valueOrIterator(wrapped, scope);
    need(!isIterator(value));
    return value;
  }

  isTrue(node: Node, scope: Scope): boolean {
    const value = this.value(node, scope);
    need(!isOpaque(value));
    return Boolean(value);
  }

  itemsOf(value: unknown): unknown[] {
    need(isReadable(this.reading, value));
    const items = [...(value as Iterable<unknown>)];
    this.spend(items.length / 10);
    return items;
  }

  items(node: Node, scope: Scope): unknown[] {
    return this.itemsOf(this.valueOrIterator(node, scope));
  }

  list(nodes: Node[], scope: Scope): unknown[] {
    return nodes.flatMap((node) =>
      node.type === "SpreadElement" ? this.items(node.argument, scope) : [this.value(node, scope)],
    );
  }

  key(node: Node, scope: Scope): string {
    if (!("computed" in node && node.computed)) return keyName(node)!;
    const key = this.value(
      node.type === "MemberExpression" ? node.property : (node as Of<"Property">).key,
      scope,
    );
    need(!isObject(key));
    return String(key);
  }

  member(owner: unknown, key: string, localName?: string): unknown {
    if (owner instanceof Api) return frameworkMember(owner, key);
    if (owner instanceof Module) return owner.member(key, localName);
    const outer = globalName(owner);
    if (outer && CONSTANTS.test(`${outer}.${key}`)) return Reflect.get(globalThis, outer)[key];
    if (outer && /^(Math|Number|String|JSON|Date|Array|Object|Buffer)$/.test(outer))
      return this.reading.named(`${outer}.${key}`, "global");
    need(isReadable(this.reading, owner) && owner !== null && owner !== undefined);
    const holder = Object(owner);
    need(key !== "stack" && (Object.hasOwn(holder, key) || !(key in holder) || /^(size|name)$/.test(key)));
    return holder[key];
  }

  store(target: Node, value: unknown, scope: Scope): void {
    need(!this.isDeferred);
    if (target.type === "MemberExpression") {
      const [owner, key] = [this.value(target.object, scope), this.key(target, scope)];
      need(isRecord(owner) || (Array.isArray(owner) && /^\d{1,4}$/.test(key)));
      this.spend(Object.keys(owner).length);
      prepareChange(this.reading, owner, [value]);
      return setField(owner, key, value);
    }
    const binding = target.type === "Identifier" ? scope.find(target.name) : undefined;
    need(binding && !binding.variable && !binding.isLocal);
    if (value instanceof Module) value.localName ??= binding.name;
    this.reading.assign(binding, value);
  }

  private valueOrIterator(wrapped: Node, scope: Scope): unknown {
    this.spend();
    const node = unwrapped(wrapped);
    if (isFunction(node)) return new Closure(node, scope);
    switch (node.type) {
      case "Literal":
        if ("regex" in node) return new RegExp(node.regex.pattern, node.regex.flags);
        return "bigint" in node ? BigInt(node.bigint) : node.value;
      case "Identifier":
        return this.read(node.name, scope);
      case "TemplateLiteral":
        return node.quasis.reduce<unknown>((text, { value }, index) => {
          const part = node.expressions[index];
          return this.binary("+", `${text}${value.cooked}`, part ? this.value(part, scope) : "");
        }, "");
      case "ArrayExpression":
        need(!node.elements.includes(null));
        return this.list(node.elements as Node[], scope);
      case "ObjectExpression":
        return this.record(node, scope, (part) => this.value(part, scope));
      case "MemberExpression":
        return this.member(this.value(node.object, scope), this.key(node, scope));
      case "UnaryExpression": {
        const operand = this.value(node.argument, scope);
        need(isData(this.reading, operand));
        return UNARY.get(node.operator)!(operand as number);
      }
      case "BinaryExpression":
        return this.binary(node.operator, this.value(node.left, scope), this.value(node.right, scope));
      case "LogicalExpression": {
        const left = this.value(node.left, scope);
        need(!isOpaque(left));
        const isDone =
          node.operator === "??" ? left !== null && left !== undefined : !left === (node.operator === "&&");
        return isDone ? left : this.value(node.right, scope);
      }
      case "ConditionalExpression":
        return this.value(this.isTrue(node.test, scope) ? node.consequent : node.alternate, scope);
      case "SequenceExpression":
        return this.list(node.expressions, scope).at(-1);
      case "AssignmentExpression": {
        const read = (side: Node): unknown => this.value(side, scope);
        const operator = node.operator.slice(0, -1);
        const value = operator ? this.binary(operator, read(node.left), read(node.right)) : read(node.right);
        bindPattern(this, node.left, value, scope);
        return value;
      }
      case "UpdateExpression": {
        const before = this.value(node.argument, scope);
        need(typeof before === "number");
        const after = before + (node.operator === "++" ? 1 : -1);
        this.store(unwrapped(node.argument), after, scope);
        return node.prefix ? after : before;
      }
      case "AwaitExpression": {
        const specifier = node.argument.type === "ImportExpression" ? specifierOf(node.argument) : undefined;
        need(specifier !== undefined);
        return this.reading.load(specifier, node, false);
      }
      case "TaggedTemplateExpression": {
        const { quasis, expressions } = node.quasi;
        const texts = quasis.map(({ value }) => value.cooked);
        const call = this.callable(this.value(node.tag, scope));
        need(call && !this.reading.text.includes(".raw"));
        return call(texts, ...this.list(expressions, scope));
      }
      default:
        need(node.type === "CallExpression" || node.type === "NewExpression");
        return this.call(node, scope);
    }
  }

  /** `valueOf` gives the value of a field. */
  record(node: Of<"ObjectExpression">, scope: Scope, valueOf: (part: Node, key: string) => unknown): object {
    const record = {};
    for (const property of node.properties) {
      if (property.type === "SpreadElement") {
        const spread = this.value(property.argument, scope);
        need(isReadable(this.reading, spread));
        for (const [key, item] of Object.entries(spread ?? {})) setField(record, key, item);
      } else {
        const key = this.key(property, scope);
        need(property.kind === "init" && key !== "__proto__");
        setField(record, key, valueOf(property.value, key));
      }
    }
    return record;
  }

  private read(name: string, scope: Scope): unknown {
    const binding = scope.find(name);
    if (!binding && Object.hasOwn(GLOBAL_VALUES, name)) return GLOBAL_VALUES[name];
    if (!binding) return frameworkGlobal(name) ?? this.reading.named(name, "global");
    need(!binding.variable && binding.value !== UNSET);
    const mayChange = binding.isReassigned || this.reading.changes.mutated.has(name);
    need(!(this.isDeferred && mayChange));
    this.reading.noteRead(binding);
    return binding.value;
  }

  private binary(operator: string, left: unknown, right: unknown): unknown {
    // A date turns into a text in the zone of the machine.
    need(
      isData(this.reading, [left, right]) && !objectsIn([left, right]).some((part) => part instanceof Date),
    );
    const result = BINARY.get(operator)!(left as number, right as number);
    need(typeof result !== "string" || result.length <= MAX_SIZE);
    return result;
  }

  private readonly callable: Callable = (target) => {
    if (target instanceof Closure) return (...given) => callClosure(this, target, given);
    const name = globalName(target);
    if (name === undefined) return undefined;
    return (...given) => callBuiltIn(this.reading, { name, isNew: false }, given, () => undefined);
  };

  private call(node: Of<"CallExpression" | "NewExpression">, scope: Scope): unknown {
    const specifier = specifierOf(node);
    if (specifier !== undefined && !scope.find("require")) return this.reading.load(specifier, node, true);
    const callee = unwrapped(node.callee);
    const isNew = node.type === "NewExpression";
    let target: unknown;
    if (callee.type === "MemberExpression") {
      const [owner, name] = [this.value(callee.object, scope), this.key(callee, scope)];
      if (!isOpaque(owner) && !isRecord(owner) && !isNew) {
        this.spend(Array.isArray(owner) ? owner.length / 10 : 0);
        return callMethod(this.reading, { owner, name }, this.list(node.arguments, scope), this.callable);
      }
      target = this.member(owner, name);
    } else target = this.value(callee, scope);

    const name = globalName(target);
    need(name !== undefined || target instanceof Closure || target instanceof Api);
    if (target instanceof Api) {
      need(patternOf(target, []));
      return patternOf(target, this.list(node.arguments, scope));
    }
    const given =
      name === "Array.from" && node.arguments[0]?.type === "CallExpression"
        ? [this.valueOrIterator(node.arguments[0], scope), ...this.list(node.arguments.slice(1), scope)]
        : this.list(node.arguments, scope);
    if (name !== undefined) return callBuiltIn(this.reading, { name, isNew }, given, this.callable);
    need(!isNew);
    return callClosure(this, target as Closure, given);
  }
}
