// Copies code from the test file into the plan: without its type annotations, and with what the reader knows filled in.
import { specifierOf } from "../../analysis/imports.ts";
import { type NodePath, isReference } from "../../analysis/scopes.ts";
import {
  type Node,
  boundNames,
  childNodes,
  isFunction,
  keyName,
  unwrapped,
  visit,
} from "../../analysis/syntax.ts";
import { changesIn, rootName, targetOf } from "./changes.ts";
import { type Code, Variable, js, usesIn } from "./code.ts";
import { constantOf, meaningOf } from "./constants/attempt.ts";
import { parametersOf } from "./constants/statements.ts";
import { takeInnerConstants } from "./inner-constants.ts";
import { type Position, lend } from "./lend.ts";
import { Obstacle, REASONS } from "./obstacle.ts";
import type { Reading } from "./reading.ts";
import { type Binding, type Scope, UNSET, lexicalNames, varNames } from "./scope.ts";
import { Api, Closure, Live, Module, globalName } from "./values.ts";

const DOM = /^(document|window|localStorage|sessionStorage|HTML\w*Element|DOMParser)$/;
const OTHER_MOCK_PARTS = /^(mockReturnThis|mockName|getMock\w+|withImplementation|invocationCallOrder)$/;
const TYPES =
  /^TS(TypeAnnotation|TypeParameterDeclaration|(Interface|TypeAlias)Declaration|DeclareFunction)$/;
const TIGHT = /^(Identifier|Literal|TemplateLiteral|(This|Array|Member|Call|TaggedTemplate)Expression)$/;

const isCast = (node: Node): boolean =>
  (node.type === "TSAsExpression" || node.type === "TSTypeAssertion") &&
  !(
    node.typeAnnotation.type === "TSTypeReference" && boundNames(node.typeAnnotation.typeName)[0] === "const"
  );

export function isLoose(wrapped: Node, text: string): boolean {
  if (isCast(wrapped)) return true;
  const node = unwrapped(wrapped);
  return node.type === "NewExpression" ? text[node.end - 1] !== ")" : !TIGHT.test(node.type);
}

export function codeOf(reading: Reading, value: unknown, node: Node, position: Position = {}): Code {
  return lend(reading, value, { node, copyFunction, ...position });
}

/** From here on the name lives in a variable of the plan, where running code can change it. */
export function variableOf(reading: Reading, binding: Binding, node: Node): Variable {
  if (binding.variable) return binding.variable;
  const variable = new Variable(binding.name);
  reading.journal.set(binding, "variable", variable);
  const isEmpty = binding.value === UNSET || binding.value === undefined;
  const code = isEmpty ? [] : codeOf(reading, binding.value, node);
  reading.emit({ node, code, defines: variable, keyword: "let", isPure: true });
  return variable;
}

/** Those of a call. A type with a name may be the test file's own, so it becomes `any`. */
function typeArguments(types: Node[], { parent, scope }: Spot, text: string): Code {
  if (parent?.type !== "CallExpression" && parent?.type !== "NewExpression") return [];
  const name = parent.callee.type === "Identifier" ? parent.callee.name : "";
  const isOwnClass = new RegExp(`\\bclass ${name.replaceAll("$", "\\$")}<`).test(text);
  const owner = scope.find(rootName(parent.callee) ?? "")?.value;
  // The test file's own functions and classes have lost their type parameters, and mocks never had any.
  if (isOwnClass || owner instanceof Closure || owner instanceof Api) return [];
  const written = types.map(({ start, end }) => text.slice(start, end));
  return [`<${written.map((type) => (/[A-Z\n]|typeof/.test(type) ? "any" : type)).join(", ")}>`];
}

function localsOf(node: Node): string[] {
  if (isFunction(node)) {
    const own = node.type === "FunctionExpression" ? [node.id] : [];
    return [...[...own, ...node.params].flatMap(boundNames), ...(node.body ? varNames(node.body) : [])];
  }
  if (node.type === "CatchClause") return boundNames(node.param);
  if (node.type === "ClassExpression") return boundNames(node.id);
  if (node.type === "SwitchStatement") return lexicalNames(node.cases.flatMap(childNodes));
  return /^(BlockStatement|StaticBlock|For)/.test(node.type) ? lexicalNames(childNodes(node)) : [];
}

interface Spot {
  scope: Scope;
  parent?: Node;
  isDeferred: boolean;
  /** A function or a class around it is copied too, so `this` and `arguments` keep their meaning. */
  hasThis?: boolean;
}

class Copier {
  private readonly assigned: Set<string>;
  /** Names whose whole value this code takes, so that it may change what they hold. */
  private readonly takenWhole = new Set<string>();
  private readonly indentation: RegExp;

  constructor(
    private readonly reading: Reading,
    root: Node,
  ) {
    const { assigned, mutated } = changesIn(root);
    this.assigned = assigned;
    for (const name of mutated) this.takenWhole.add(name);
    visit(root, (node, parent) => {
      if (node.type === "Identifier" && parent?.type !== "MemberExpression") this.takenWhole.add(node.name);
    });
    const lineStart = reading.text.lastIndexOf("\n", root.start) + 1;
    const width = /^[ \t]{0,200}/.exec(reading.text.slice(lineStart, root.start))![0].length;
    this.indentation = new RegExp(`\r?\n[ \t]{0,${width}}`, "g");
  }

  copy(node: Node, spot: Spot): Code {
    if (TYPES.test(node.type)) return [];
    if (node.type === "TSTypeParameterInstantiation")
      return typeArguments(node.params, spot, this.reading.text);
    if (/^TS(As|Satisfies|NonNull|Instantiation)Expression|^TSTypeAssertion/.test(node.type)) {
      const inner = (node as { expression: Node }).expression;
      const code = this.copy(isCast(node) ? unwrapped(inner) : inner, spot);
      const tight = isLoose(inner, this.reading.text) ? js`(${code})` : code;
      if (node.type === "TSNonNullExpression") return js`${tight}!`;
      if (!isCast(node)) return isOperand(node, spot.parent) ? tight : code;
      // The type that it names may be the test file's own, which the plan does not have.
      return node.type === "TSAsExpression" ? js`${tight} as any` : js`(${tight} as any)`;
    }
    if (node.type === "MetaProperty" && node.meta.name === "import")
      throw new Obstacle(node, REASONS.ownFolder);
    const isOfCall =
      node.type === "ThisExpression" ||
      (node.type === "Identifier" &&
        node.name === "arguments" &&
        spot.parent?.type !== "Property" &&
        (spot.parent?.type !== "MemberExpression" || spot.parent.object === node));
    if (isOfCall && !spot.hasThis)
      throw new Obstacle(node, "it uses the `this` or `arguments` of a test, a hook or a helper");
    const operand = (part: Node): unknown => this.operand(part, spot);
    return (
      this.reading.record(node, spot.scope, operand) ??
      this.replaced(node, spot) ??
      this.asWritten(node, spot)
    );
  }

  private operand(node: Node, { scope, hasThis }: Spot): unknown {
    const known = constantOf(this.reading, node, scope, true);
    if (known) return known.value;
    return new Live(
      this.copy(node, { scope, hasThis, isDeferred: true }),
      undefined,
      isLoose(node, this.reading.text),
    );
  }

  private filledIn(value: unknown, node: Node, { scope, parent, isDeferred }: Spot): Code {
    const { localNames } = scope;
    const global = globalName(value) ?? "";
    if (DOM.test(global)) throw new Obstacle(node, REASONS.dom);
    if (/^__(dir|file)name$/.test(global)) throw new Obstacle(node, REASONS.ownFolder);
    if (value instanceof Live && value.named?.owner === "submission" && localNames.includes(value.named.name))
      return [`submission.${value.named.name}`];
    const code = codeOf(this.reading, value, node, { isDeferred, isOperand: isOperand(node, parent) });
    const { avoided } = this.reading;
    for (const { of } of usesIn(code)) avoided.set(of, new Set([...(avoided.get(of) ?? []), ...localNames]));
    return typeof value === "number" && parent?.type === "MemberExpression" && parent.object === node
      ? js`(${code})`
      : code;
  }

  private name(node: Node & { name: string }, spot: Spot): Code {
    const { reading } = this;
    const binding = spot.scope.find(node.name);
    if (binding?.isLocal) return [node.name];
    if (binding) reading.noteRead(binding);
    const isChanging = binding?.isReassigned && (spot.isDeferred || this.assigned.has(node.name));
    if (!binding || !(isChanging || binding.variable || binding.value === UNSET))
      return this.filledIn(constantOf(reading, node, spot.scope)!.value, node, spot);
    if (this.assigned.has(node.name)) reading.noteChange(binding);
    return this.filledIn(new Live([{ of: variableOf(reading, binding, node) }]), node, spot);
  }

  /** Only the part of a constant that is used goes into the plan: the rest may be an expected value. */
  private part(node: Node, spot: Spot): Code | undefined {
    const { scope, parent, isDeferred } = spot;
    const root = rootName(node);
    if (root === undefined || scope.find(root)?.isLocal) return undefined;
    if (parent && targetOf(parent) === node) return undefined;
    const known = constantOf(this.reading, node, scope, isDeferred || this.assigned.size > 0);
    if (!known) return undefined;
    const { value } = known;
    const isFixed = value instanceof Api || (value instanceof Live && value.named?.owner === "submission");
    if (!isFixed && (this.takenWhole.has(root) || !scope.find(root))) return undefined;
    const isCalled = parent?.type === "CallExpression" && parent.callee === node;
    return isCalled && this.needsOwner(value, node, scope) ? undefined : this.filledIn(value, node, spot);
  }

  /** Whether a method may use its `this`. */
  private needsOwner(method: unknown, node: Node, scope: Scope): boolean {
    if (method instanceof Closure)
      return /\bthis\b/.test(this.reading.text.slice(method.node.start, method.node.end));
    const owner = node.type === "MemberExpression" ? meaningOf(this.reading, node.object, scope) : undefined;
    return !(owner instanceof Module || owner instanceof Api);
  }

  private replaced(node: Node, spot: Spot): Code | undefined {
    const { reading } = this;
    const { scope, parent } = spot;
    switch (node.type) {
      case "Identifier":
        return !parent || isReference({ node, parent: { node: parent } } as NodePath)
          ? this.name(node, spot)
          : [node.name];
      case "MemberExpression":
        if (OTHER_MOCK_PARTS.test(keyName(node) ?? ""))
          throw new Obstacle(node, REASONS.unknown(keyName(node)!));
        return this.part(node, spot);
      case "Property": {
        if (!node.shorthand || node.key.type !== "Identifier" || scope.find(node.key.name)?.isLocal)
          return undefined;
        return js`${node.key.name}: ${this.copy(node.value, { ...spot, parent: undefined })}`;
      }
      case "ImportExpression":
      case "CallExpression": {
        const specifier = specifierOf(node);
        if (specifier === undefined) return void this.refuseSpyOnModule(node, scope);
        const code = codeOf(reading, reading.load(specifier, node, false), node);
        return node.type === "ImportExpression" ? js`Promise.resolve(${code})` : code;
      }
      default:
        return undefined;
    }
  }

  private refuseSpyOnModule(node: Node, scope: Scope): void {
    if (node.type !== "CallExpression" || !/^(spyOn|method)$/.test(keyName(node.callee) ?? "")) return;
    if (node.arguments[0] && meaningOf(this.reading, node.arguments[0], scope) instanceof Module)
      throw new Obstacle(node, REASONS.mockedModule);
  }

  asWritten(node: Node, outer: Spot, from = node.start): Code {
    const locals = localsOf(node);
    const scope = locals.length > 0 ? outer.scope.withLocals(locals) : outer.scope;
    const isDeferred = outer.isDeferred || isFunction(node) || /^(For|While|DoWhile|Class)/.test(node.type);
    const hasThis = outer.hasThis || /^(Function|Class)/.test(node.type);
    const taken = takeInnerConstants(this.reading, node, scope);
    const code: Code = [];
    let done = from;
    const between = (end: number): string =>
      this.reading.text.slice(done, end).replace(this.indentation, "\n");
    // The key and the value of `{ a }` are one stretch of text, and of `{ a = f() }` the value is the longer.
    for (const child of childNodes(node).sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (child.start < done) continue;
      const isText = child.type === "TemplateElement";
      const before = between(child.start);
      done = child.end;
      if (taken.includes(child)) code.push(before.trimEnd(), before.includes("//") ? "\n" : "");
      else if (child.type === "TSClassImplements") code.push(before.replace(/\s*(implements|,)\s*$/, ""));
      else if (child.type === "Identifier" && child.name === "this") code.push(before, "this: any");
      else if (isText) code.push(before, this.reading.text.slice(child.start, child.end));
      else code.push(before, ...this.copy(child, { scope, parent: node, isDeferred, hasThis }));
    }
    return [...code, between(node.end)].filter((part) => part !== "");
  }
}

function isOperand(node: Node, parent: Node | undefined): boolean {
  if (!parent) return false;
  if (parent.type === "CallExpression" || parent.type === "NewExpression") return parent.callee === node;
  if (parent.type === "MemberExpression") return parent.object === node;
  return /^((Binary|Logical|Unary|Await|Conditional|TaggedTemplate|ArrowFunction)Expression|ExpressionStatement)$/.test(
    parent.type,
  );
}

function copyFunction(reading: Reading, closure: Closure): Code {
  const { node, scope } = closure;
  const copier = new Copier(reading, node);
  const spot = { scope, isDeferred: true };
  const isMethod = node.type === "FunctionExpression" && /[(<]/.test(reading.text[node.start]!);
  if (node.type !== "FunctionDeclaration" && !isMethod) return copier.asWritten(node, spot);
  const rest = copier.asWritten(node, spot, node.id?.end ?? node.start);
  return js`${node.async ? "async " : ""}function${node.generator ? "*" : ""} ${rest}`;
}

export function copy(reading: Reading, node: Node, scope: Scope): Code {
  const code = new Copier(reading, node).copy(node, { scope, isDeferred: false });
  return unwrapped(node).type === "SequenceExpression" ? js`(${code})` : code;
}

/** The code of a call without arguments. A function that is only one expression gives just that. */
export function callOf(reading: Reading, action: unknown, node: Node): Code {
  if (
    action instanceof Closure &&
    !action.node.async &&
    !action.node.generator &&
    parametersOf(action).length === 0
  ) {
    const body = action.node.body!;
    const [only, ...others] = body.type === "BlockStatement" ? body.body : [];
    const inner = only?.type === "ExpressionStatement" && others.length === 0 ? only.expression : body;
    if (inner.type !== "BlockStatement") return copy(reading, inner, action.scope);
  }
  return js`${codeOf(reading, action, node, { isOperand: true })}()`;
}
