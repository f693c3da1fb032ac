// Notes which variables each part changes, to tell the code that fills a table from code that tries a function out.
import { BUILT_IN_METHODS } from "../built-in-members.ts";
import { outsideName } from "../scopes.ts";
import { type Node, boundNames, isFunction, keyName, unwrapped } from "../syntax.ts";
import type { Division } from "./division.ts";
import type { Modules } from "./modules.ts";
import { BUILT_INS, type PartId } from "./part.ts";

const CHANGES_RECEIVER =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear)$/;
const CHANGES_ARGUMENT = /^(Object\.(assign|definePropert(y|ies))|Reflect\.set)$/;

type Call = Extract<Node, { type: "CallExpression" }>;

class Effects {
  /** The parameters that their function changes. */
  private readonly changed = new Set<unknown>();
  /** By the variable of a `for...of`: what it goes through. */
  private readonly iterated = new Map<unknown, Node>();

  constructor(
    private readonly division: Division,
    private readonly modules: Modules,
  ) {}

  note(): void {
    const { division } = this;
    const nodes = [...division.sites.keys()];
    for (const node of nodes) {
      if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration") {
        for (const name of boundNames(node.left.declarations[0]!.id))
          this.iterated.set(division.bindingOf(name, node), node.right);
      }
      const target = this.targetOf(node);
      if (!target) continue;
      this.write(target, node);
      // Any code may use what `Object.assign(Array.prototype, ...)` adds.
      if (outsideName(target, division.sites)?.endsWith(".prototype"))
        division.parts[BUILT_INS]!.mayNeed.push(division.placeOf(node).part);
    }
    for (const node of nodes) if (node.type === "CallExpression") this.noteCall(node);
  }

  private isForEffect(node: Node): boolean {
    const around = this.division.around(node);
    return around?.type === "AwaitExpression"
      ? this.isForEffect(around)
      : around?.type === "ExpressionStatement";
  }

  private targetOf(node: Node): Node | undefined {
    if (node.type === "AssignmentExpression") return node.left;
    if (node.type === "UpdateExpression") return node.argument;
    if (node.type === "UnaryExpression" && node.operator === "delete") return node.argument;
    // `var` in a block at the top of a file.
    if (node.type === "VariableDeclarator" && node.init && node.id.type === "Identifier")
      return this.division.roots[this.division.placeOf(node).part] === node
        ? undefined
        : this.asVariable(node.id);
    if (node.type !== "CallExpression") return undefined;
    const outside = outsideName(node.callee, this.division.sites);
    if (outside) return CHANGES_ARGUMENT.test(outside) ? node.arguments[0] : undefined;
    const callee = unwrapped(node.callee);
    if (callee.type !== "MemberExpression") return undefined;
    const name = keyName(callee) ?? "";
    // A method of the student's own may change an instance, as `tree.insert(1);` does.
    const isInstance = this.modules.meaningOf(callee.object).parts.some((id) => {
      const root = this.division.roots[id];
      return root?.type === "VariableDeclarator" && /^(New|Call)Expression$/.test(root.init?.type ?? "");
    });
    const changes = BUILT_IN_METHODS.has(name)
      ? CHANGES_RECEIVER.test(name)
      : isInstance && this.isForEffect(node);
    return changes ? callee : undefined;
  }

  private asVariable(name: Node): Node | undefined {
    return this.modules.meaningOf(name).parts.length > 0 ? name : undefined;
  }

  /** The variables that hold what an expression gives: for `grid[0].cells` and for a `row` of it, `grid`. */
  private holdersOf(start: Node, isInside: boolean, depth = 0): PartId[] {
    const node = unwrapped(start);
    const { parts } = this.modules.meaningOf(node);
    if (parts.length > 0 || depth > 20) return parts;
    if (node.type === "MemberExpression") return this.holdersOf(node.object, true, depth + 1);
    if (node.type === "CallExpression" && /^(get|at|find)$/.test(keyName(unwrapped(node.callee)) ?? ""))
      return this.holdersOf(node.callee, true, depth + 1);
    if (/^(Array|Object)Pattern$/.test(node.type))
      return boundNames(node).flatMap((name) => this.modules.named(name, node).parts);
    if (node.type !== "Identifier" || !isInside) return [];
    const binding = this.division.bindingOf(node.name, node);
    this.changed.add(binding);
    const source = binding?.origin ?? this.iterated.get(binding);
    return source ? this.holdersOf(source, true, depth + 1) : [];
  }

  private write(target: Node, at: Node, isInside = false): void {
    const part = this.division.parts[this.division.placeOf(at).part]!;
    const holders = this.holdersOf(target, isInside);
    if (!part.starts || this.runsOnLoad(at)) part.writes.push(...holders);
  }

  /** False inside a function that is only kept for later, as in `exports.sum = () => ...`. */
  private runsOnLoad(node: Node): boolean {
    const around = this.division.around(node);
    if (!around) return true;
    const callee = around.type === "CallExpression" ? unwrapped(around.callee) : undefined;
    const isCalledAtOnce = callee && (callee === node || BUILT_IN_METHODS.has(keyName(callee) ?? ""));
    return (!isFunction(node) || isCalledAtOnce === true) && this.runsOnLoad(around);
  }

  private noteCall(call: Call): void {
    const { division } = this;
    const passed = call.arguments.filter((argument) => argument.type === "Identifier");
    const callees = this.modules.meaningOf(call.callee).parts;
    if (this.isForEffect(call) && this.runsOnLoad(call)) {
      const callbacks = passed.flatMap((argument) => this.modules.meaningOf(argument).parts);
      const isForEach = keyName(unwrapped(call.callee)) === "forEach";
      division.parts[division.placeOf(call).part]!.starts?.push(...callees, ...(isForEach ? callbacks : []));
    }
    // `fill(table)` changes `table` if `fill` changes its parameter.
    for (const code of callees.flatMap((id) => division.functionOf(id) ?? [])) {
      for (const [index, parameter] of code.params.entries()) {
        const argument = call.arguments[index];
        const isChanged = boundNames(parameter).some((name) =>
          this.changed.has(division.bindingOf(name, code)),
        );
        if (argument && isChanged) this.write(argument, call, true);
      }
    }
  }
}

export function noteEffects(division: Division, modules: Modules): void {
  new Effects(division, modules).note();
}
