// Makes code tell the tracer each line that it is about to run, and each call that it enters and leaves.
// No mark holds a line break, so every line keeps its number.
import { type NodePath, collectPaths } from "../../analysis/scopes.ts";
import { type Splice, insert, operatorSpan, spliced } from "../../analysis/splice.ts";
import { type FunctionNode, type Node, childNodes, isFunction, parse } from "../../analysis/syntax.ts";
import { positionOf } from "../statements.ts";
import { type Loop, isLoop } from "../step-marks.ts";
import { type NamesInScope, functionName, namesAt, topLevelNames } from "./names.ts";
import { continuedLoop, fitsInBlock, isNamespaceCall, isQuotedInErrors, isStep } from "./syntax.ts";

export interface TracedFile {
  name: string;
  code: string;
  isModule: boolean;
  /** The code came from the compiler. */
  isEmitted: boolean;
  /** The line that the student wrote. Undefined for what the compiler added. */
  lineAt: (offset: number) => number | undefined;
}

/** Where a step can be. The tracer knows it by its number. */
export interface TracePlace extends NamesInScope {
  file: string;
  line: number;
  /** Undefined at the top level. */
  function?: string;
}

/** The function, or the top level, whose code is being marked. */
interface Owner {
  /** Code that gives its `TracedCall`. */
  call: string;
  name?: string;
  /** The method that hears what it returns. */
  onReturn?: "returns" | "exits";
}

/** Each name has a reader of its own, since reading one throws until its declaration has run. */
const readersOf = (names: string[]): string => `()=>[${names.map((name) => `()=>${name}`)}]`;

/** A statement before `"use strict"` would switch that off. */
const afterDirectives = (body: Node[], start: number): number =>
  body.findLast((own) => Reflect.get(own, "directive"))?.end ?? start;

const roundOf = (loop: Node): string => `$$round${loop.start}`;

class Marker {
  readonly splices: Splice[] = [];
  private readonly paths = new Map<Node, NodePath>();
  /** The place that has the top-level names. It also stands for the file. */
  private readonly home: number;

  constructor(
    private readonly file: TracedFile,
    private readonly places: TracePlace[],
  ) {
    const { tree } = parse(file.isModule ? "code.mjs" : "code.js", file.code);
    collectPaths(tree, file.name, this.paths);
    const own = topLevelNames([...this.paths.values()]);
    this.home = places.push({ file: file.name, line: 1, own, outer: [] }) - 1;
    const owner = { call: `$$trace.top(${this.home})` };
    this.add(afterDirectives(tree.body, 0), `;$$trace.load(${this.home},${readersOf(own)});`);
    this.markChildren(tree, owner);
    const last = tree.body.findLast(({ start }) => file.lineAt(start) !== undefined);
    const end = last && this.stepAt(last.end - 1, tree, owner, "ends");
    this.add(file.code.length, `\n;${end ?? ""};${owner.call}.leave();`);
  }

  private add(offset: number, text: string): void {
    this.splices.push(insert(offset, text));
  }

  /** The call that takes a step on the line of `offset`, with the names that `scope` sees. */
  private stepAt(offset: number, scope: Node, owner: Owner, method = "at"): string | undefined {
    const line = this.file.lineAt(offset);
    if (line === undefined) return undefined;
    const names = namesAt(this.paths.get(scope)!);
    const place = this.places.push({ file: this.file.name, line, function: owner.name, ...names }) - 1;
    return `${owner.call}.${method}(${place},${readersOf([...names.own, ...names.outer])})`;
  }

  private markChildren(node: Node, owner: Owner | undefined): void {
    for (const child of new Set(childNodes(node))) this.mark(child, node, owner);
  }

  /** Without an owner, the code takes no steps, though the functions in it do. */
  private mark(node: Node, parent: Node, owner: Owner | undefined): void {
    // In there, looking a name up can run a getter.
    if (node.type === "WithStatement") return;
    if (isFunction(node)) return this.markFunction(node, parent);
    if (!owner || (this.file.isEmitted && isNamespaceCall(Reflect.get(node, "expression"))))
      return this.markChildren(node, undefined);
    const position = positionOf(node, parent);
    const step = position && isStep(node) && this.stepAt(node.start, parent, owner);
    const hasBraces = step && position === "body";
    if (step) this.add(node.start, `${hasBraces ? "{" : ";"}${step};`);
    this.markInside(node, owner);
    if (hasBraces) this.add(node.end, "}");
  }

  private markInside(node: Node, owner: Owner): void {
    if (isLoop(node)) return this.markLoop(node, owner);
    if (node.type === "AwaitExpression" || node.type === "YieldExpression")
      return this.markPause(node, owner);
    if (node.type === "ReturnStatement" && node.argument && owner.onReturn)
      return this.passThrough(`${owner.call}.${owner.onReturn}`, node.argument, node, owner);
    if (node.type === "ContinueStatement")
      this.add(node.start, `${roundOf(continuedLoop(this.paths.get(node)!, node.label?.name)!)}=true;`);
    this.markChildren(node, owner);
  }

  private passThrough(callee: string, node: Node, parent: Node, owner: Owner): void {
    this.add(node.start, ` ${callee}((`);
    this.mark(node, parent, owner);
    this.add(node.end, "))");
  }

  /** The head gets a step after each round that is not left by a `break`, a `return` or an error. */
  private markLoop(loop: Loop, owner: Owner): void {
    const waits = loop.type === "ForOfStatement" && loop.await;
    const head = this.stepAt((loop.type === "DoWhileStatement" ? loop.test : loop).start, loop, owner) ?? "";
    const [round, pause] = [roundOf(loop), `${owner.call}.pause`];
    for (const child of childNodes(loop)) {
      if (waits && child === loop.right) this.passThrough(pause, child, loop, owner);
      else if (child !== loop.body) this.mark(child, loop, owner);
      else {
        this.add(child.start, `{let ${round};try{`);
        this.mark(child, loop, owner);
        this.add(child.end, `;${round}=true}finally{if(${round}){${head};${waits ? `${pause}()` : ""}}}}`);
      }
    }
  }

  /** Other code runs in the meantime, and this call is not under way then. */
  private markPause(node: Node & { type: "AwaitExpression" | "YieldExpression" }, owner: Owner): void {
    const { call } = owner;
    const isWrapped = !isQuotedInErrors(this.paths.get(node)!);
    if (isWrapped) this.add(node.start, ` ${call}.resume(`);
    if (node.type === "YieldExpression" && node.delegate) {
      this.add(node.start, `(${call}.delegate(),`);
      this.markChildren(node, owner);
      this.add(node.end, ")");
    } else if (node.argument) this.passThrough(`${call}.pause`, node.argument, node, owner);
    else this.add(node.end, ` ${call}.pause()`);
    if (isWrapped) this.add(node.end, ")");
  }

  private markFunction(node: FunctionNode, parent: Node): void {
    const body = node.body!;
    const isMadeUp = this.file.isEmitted && isNamespaceCall(parent);
    if (isMadeUp || this.file.lineAt(node.start) === undefined) return this.markChildren(node, undefined);
    for (const parameter of node.params) this.mark(parameter, node, undefined);
    const isGuarded = body.type !== "BlockStatement" || fitsInBlock(body);
    const name = functionName(this.paths.get(node)!);
    const owner: Owner = { call: "$$call", name, onReturn: isGuarded ? "returns" : "exits" };
    const open = `;const $$call=$$trace.enter(${this.home});${isGuarded ? "try{" : ""}`;
    const close = isGuarded
      ? "}catch($$error){throw $$call.throws($$error)}finally{$$call.leave()}"
      : ";$$call.leave()";
    if (body.type === "BlockStatement") {
      this.add(afterDirectives(body.body, body.start + 1), open);
      this.markChildren(body, owner);
      const isConstructor = parent.type === "MethodDefinition" && parent.kind === "constructor";
      const end = this.stepAt(body.end - 1, body, owner, "ends") ?? "";
      this.add(body.end - 1, `;${end};${isConstructor ? "$$call.returns(this)" : ""}${close}`);
      return;
    }
    // The body may stand in brackets, which are no part of its node.
    const left = node.params.at(-1) ?? { ...node, end: node.start };
    const arrow = operatorSpan({ left, right: body, operator: "=>" }, this.file.code);
    this.add(arrow.end, `{${open}${this.stepAt(body.start, node, owner) ?? ""};return $$call.returns((`);
    this.mark(body, node, owner);
    this.add(node.end, `))${close}}`);
  }
}

/** `places` gets those of this file. */
export function withTraceMarks(file: TracedFile, places: TracePlace[]): string {
  return spliced(file.code, new Marker(file, places).splices);
}
