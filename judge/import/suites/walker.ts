// Goes through statements in the order in which they would run. What it can work out leaves no trace in the
// plan; the rest becomes steps.
import {
  type Node,
  boundNames,
  declaredNames,
  isFunction,
  isTypeOnly,
  unwrapped,
} from "../../analysis/syntax.ts";
import { type Chain, chainOf, usesFramework } from "./chain.ts";
import { type Code, Variable, joined, js } from "./code.ts";
import { attempt, constantOf, meaningOf } from "./constants/attempt.ts";
import { MAX_SIZE, UNKNOWN, sizeOf } from "./constants/known.ts";
import {
  type Jump,
  bindPattern,
  blockScope,
  execute,
  functionScope,
  parametersOf,
} from "./constants/statements.ts";
import { codeOf, copy, isLoose, variableOf } from "./copy.ts";
import { patternOf } from "./framework.ts";
import { TANGLED, jumpsOut } from "./jumps.ts";
import { unrollForEach, unrollLoop } from "./loops.ts";
import { bindImport } from "./modules.ts";
import { Obstacle } from "./obstacle.ts";
import type { Reading } from "./reading.ts";
import type { Binding, Scope } from "./scope.ts";
import { noteShorthand } from "./shorthands.ts";
import { Closure, Live, Module, globalName } from "./values.ts";

const MAX_CALL_DEPTH = 30;

export class Walker {
  /** How many calls are being gone through. */
  depth = 0;

  constructor(
    readonly reading: Reading,
    /** Handles a call of the framework. False if it is to be copied like any other code. */
    private readonly handle: (chain: Chain, scope: Scope) => boolean,
  ) {}

  /** The value of an expression at this point. What must run for that becomes a step. */
  capture(wrapped: Node, scope: Scope, hint = "value"): unknown {
    const { reading } = this;
    const node = unwrapped(wrapped);
    const known =
      usesFramework(node, scope) && !isFunction(node) ? undefined : constantOf(reading, node, scope);
    if (known && sizeOf(known.value) <= MAX_SIZE) {
      noteShorthand(reading, known.value, node, scope);
      return known.value;
    }
    const built = this.tentatively(() => this.structure(node, scope, hint));
    if (built) return built.value;
    return reading.define(hint, {
      node,
      code: copy(reading, wrapped, scope),
      isLoose: isLoose(wrapped, reading.text),
    });
  }

  captureAll(nodes: Node[], scope: Scope, hints: string[] = []): unknown[] {
    return nodes.flatMap((node, index) => {
      if (node.type !== "SpreadElement") return [this.capture(node, scope, hints[index])];
      const items = attempt(this.reading, (evaluator) => evaluator.items(node.argument, scope));
      if (!items) throw new Obstacle(node, "it spreads a list that exists only once the test runs");
      return items.value;
    });
  }

  /** Goes through a function as if it stood here, and gives what it returns. */
  call(
    closure: Closure,
    given: unknown[],
    onObstacle?: (obstacle: Obstacle, node: Node, scope: Scope) => void,
  ): unknown {
    const { reading } = this;
    const { node } = closure;
    const inlined = this.tentatively(() => {
      if (node.generator || this.depth >= MAX_CALL_DEPTH) throw TANGLED;
      const parameters = parametersOf(closure);
      const scope = functionScope(reading, node.body!, parameters, closure.scope);
      for (const [index, own] of parameters.entries()) {
        if (own.type === "RestElement") this.bind(own.argument, given.slice(index), scope);
        else this.bind(own, given[index], scope);
      }
      reading.journal.set(this, "depth", this.depth + 1);
      const jump =
        node.body!.type === "BlockStatement"
          ? this.block(node.body!.body, scope, onObstacle)
          : this.returned(node.body!, scope);
      reading.journal.set(this, "depth", this.depth - 1);
      return { value: jump?.kind === "return" ? jump.value : undefined };
    });
    if (inlined) return inlined.value;
    const hasRest = node.params.at(-1)?.type === "RestElement";
    const taken = hasRest ? given : given.slice(0, parametersOf(closure).length);
    const [callee, list] = [
      codeOf(reading, closure, node, { isOperand: true }),
      taken.map((own) => codeOf(reading, own, node)),
    ];
    const code = js`${callee}(${joined(list, ", ")})`;
    return reading.define("result", { node, code });
  }

  /** Waits for what a test or a hook returns. */
  finish(result: unknown, node: Node): void {
    if (result instanceof Live)
      this.reading.emit({ node, code: js`await ${codeOf(this.reading, result, node, { isOperand: true })}` });
  }

  block(
    statements: Node[],
    outer: Scope,
    onObstacle?: (obstacle: Obstacle, node: Node, scope: Scope) => void,
  ): Jump {
    const scope = blockScope(this.reading, statements, outer);
    const isImport = (node: Node): boolean => node.type === "ImportDeclaration";
    for (const node of [...statements.filter(isImport), ...statements.filter((own) => !isImport(own))]) {
      const takeBack = this.reading.journal.checkpoint();
      try {
        const jump = this.statement(node, scope);
        if (jump) return jump;
      } catch (error) {
        const isTangled = error === TANGLED;
        if (!onObstacle || !(error instanceof Obstacle || isTangled)) throw error;
        takeBack();
        onObstacle(
          isTangled ? new Obstacle(node, "running code decides which tests there are") : error,
          node,
          scope,
        );
      }
    }
    return undefined;
  }

  /** Takes `work` back where it gives undefined, or turns out to need running code. */
  tentatively<Result>(work: () => Result | undefined): Result | undefined {
    const takeBack = this.reading.journal.checkpoint();
    try {
      const result = work();
      if (result === undefined) takeBack();
      return result;
    } catch (error) {
      if (error !== TANGLED && error !== UNKNOWN) throw error;
      takeBack();
      return undefined;
    }
  }

  /** A list, an object, a pattern or a helper's result, of which some parts may be known. */
  private structure(node: Node, scope: Scope, hint: string): { value: unknown } | undefined {
    const { reading } = this;
    const isSpread = (part: Node | null): boolean =>
      part?.type === "SpreadElement" &&
      !attempt(reading, (evaluator) => evaluator.items(part.argument, scope));
    if (node.type === "ArrayExpression" && !node.elements.some((part) => !part || isSpread(part)))
      return { value: this.captureAll(node.elements as Node[], scope) };
    if (node.type === "ObjectExpression") {
      const field = (part: Node, key: string): unknown => this.capture(part, scope, key);
      return attempt(reading, (evaluator) => evaluator.record(node, scope, field));
    }
    const call = node.type === "AwaitExpression" ? unwrapped(node.argument) : node;
    if (call.type !== "CallExpression" || call.arguments.some(isSpread)) return undefined;
    const chain = chainOf(call, scope);
    if (chain?.links.length === 0 && patternOf(chain.api, []))
      return { value: patternOf(chain.api, this.captureAll(chain.given, scope)) };
    const helper = meaningOf(reading, call.callee, scope);
    if (!(helper instanceof Closure) || !usesFramework(helper.node, helper.scope)) return undefined;
    const names = parametersOf(helper).map((parameter) => boundNames(parameter)[0] ?? "value");
    const value = this.call(helper, this.captureAll(call.arguments, scope, names));
    if (call === node || !(value instanceof Live)) return { value };
    const code = js`await ${codeOf(reading, value, node, { isOperand: true })}`;
    return { value: reading.define(hint, { node, code, isLoose: true }) };
  }

  bind(pattern: Node, value: unknown, scope: Scope): void {
    const { reading } = this;
    if (attempt(reading, (evaluator) => bindPattern(evaluator, pattern, value, scope))) return;
    const bindings = boundNames(pattern).map((name) => scope.find(name)!);
    const source = codeOf(reading, value, pattern);
    const assigned = (target: Code): Code =>
      pattern.type === "AssignmentPattern" ? js`[${target}] = [${source}]` : js`${target} = ${source}`;
    if (bindings.some(({ variable }) => variable)) {
      for (const binding of bindings) variableOf(reading, binding, pattern);
      reading.emit({ node: pattern, code: js`void (${assigned(copy(reading, pattern, scope))})` });
    } else this.declare(bindings, pattern, () => js`const ${assigned(copy(reading, pattern, scope))};`);
  }

  private declare(bindings: Binding[], node: Node, write: () => Code): void {
    const declares = bindings.map((binding) => {
      const variable = new Variable(binding.name);
      this.reading.assign(binding, new Live([{ of: variable }]));
      return variable;
    });
    this.reading.emit({ node, code: write(), declares, isStatement: true });
  }

  private declarator(id: Node, init: Node, scope: Scope): void {
    const { reading } = this;
    const hint = id.type === "Identifier" ? id.name : "result";
    let value = this.capture(init, scope, hint);
    // A variable that the submission exports may have changed by the time that this name is read.
    const isExport = value instanceof Live && value.named?.owner === "submission" && reading.run > 0;
    if (isExport) value = reading.define(hint, { node: init, code: copy(reading, init, scope) });
    this.bind(id, value, scope);
  }

  private returned(node: Node, scope: Scope): Jump {
    const inner = unwrapped(node);
    const chain = chainOf(inner.type === "AwaitExpression" ? inner.argument : inner, scope);
    if ((chain && this.handle(chain, scope)) || unrollForEach(this, inner, scope))
      return { kind: "return", value: undefined };
    return { kind: "return", value: this.capture(node, scope, "result") };
  }

  private expression(wrapped: Node, scope: Scope): void {
    const { reading } = this;
    const node = unwrapped(wrapped);
    const inner = node.type === "AwaitExpression" ? unwrapped(node.argument) : node;
    const chain = chainOf(inner, scope);
    if ((chain && this.handle(chain, scope)) || unrollForEach(this, inner, scope)) return;
    if (node.type === "AssignmentExpression" && node.operator === "=" && node.left.type === "Identifier") {
      const binding = scope.find(node.left.name);
      if (binding && !binding.variable) return this.declarator(node.left, node.right, scope);
    }
    if (inner.type === "CallExpression") {
      const owner =
        inner.callee.type === "MemberExpression" ? meaningOf(reading, inner.callee.object, scope) : undefined;
      const isPlain = (given: Node): boolean => !/\(/.test(reading.text.slice(given.start, given.end));
      // What a test prints decides nothing, and may well be its expected value.
      if (globalName(owner) === "console" && inner.arguments.every(isPlain)) return;
      if (meaningOf(reading, inner, scope) instanceof Module) return;
      if (this.tentatively(() => this.structure(node, scope, "result"))) return;
    }
    const code = copy(reading, wrapped, scope);
    reading.emit({ node, code });
  }

  statement(node: Node, scope: Scope): Jump {
    const { reading } = this;
    if (
      node.type === "TSImportEqualsDeclaration" &&
      node.moduleReference.type === "TSExternalModuleReference"
    )
      return void this.bind(node.id, reading.load(node.moduleReference.expression.value, node, true), scope);
    if (isTypeOnly(node) || node.type === "FunctionDeclaration") return undefined;
    switch (node.type) {
      case "ImportDeclaration":
        return void bindImport(reading, node, scope);
      case "ExportNamedDeclaration":
        return node.declaration ? this.statement(node.declaration, scope) : undefined;
      case "ExportDefaultDeclaration":
      case "ExportAllDeclaration":
        throw new Obstacle(node, "the test file exports something");
      case "VariableDeclaration":
        for (const { id, init } of node.declarations) {
          if (init) this.declarator(id, init, scope);
          else if (node.kind !== "var") this.bind(id, undefined, scope);
        }
        return undefined;
      case "ClassDeclaration":
      case "TSEnumDeclaration":
      case "TSModuleDeclaration":
        return void this.declare(
          declaredNames(node).map((name) => scope.find(name)!),
          node,
          () => copy(reading, node, scope),
        );
      case "BlockStatement":
        return this.block(node.body, scope);
      case "ReturnStatement":
        return node.argument ? this.returned(node.argument, scope) : { kind: "return", value: undefined };
    }
    const isTesting = usesFramework(node, scope);
    const done = isTesting ? undefined : attempt(reading, (evaluator) => execute(evaluator, node, scope));
    if (done) return done.value;
    if (node.type === "ExpressionStatement") return void this.expression(node.expression, scope);
    if (node.type === "IfStatement") {
      const test = attempt(reading, (evaluator) => evaluator.isTrue(node.test, scope));
      const branch = test?.value ? node.consequent : node.alternate;
      if (test) return branch ? this.statement(branch, scope) : undefined;
    }
    const unrolled =
      isTesting && /^(For|While)/.test(node.type) && unrollLoop(this, node as Node & { body: Node }, scope);
    if (unrolled) return unrolled.jump;
    if (jumpsOut(node)) throw TANGLED;
    return void reading.emit({ node, code: copy(reading, node, scope), isStatement: true });
  }
}
