// Works out from a draft's TypeScript what the student has to declare.
import {
  type Node,
  childNodes,
  declaredNames,
  isFunction,
  keyName,
  unwrapped,
} from "../../analysis/syntax.ts";
import { isBuiltIn, parseCase, usesOf, valueOfLiteral } from "../../import/code.ts";
import type { DraftPlan, DraftCase } from "../../import/draft.ts";
import { type StarterMember, type Source, isMember, memberOf } from "./members.ts";

const IDENTIFIER = /^[\p{L}_$][\p{L}\d_$]*$/u;

/** What `console.log` was given, going by the text that it prints. */
const typeOfPrinted = (stdout: NonNullable<DraftCase["stdout"]>): string =>
  /^-?\d+(\.\d+)?\n$/.test(typeof stdout === "string" ? stdout : stdout.data) ? "number" : "string";

class Inference {
  readonly top = new Map<string, StarterMember>();
  variables = new Map<string, Source | undefined>();
  /** The names that the statement at hand takes from around it. */
  private free = new Set<string>();
  /** What `console.log` was given. */
  private readonly logged: (Source | undefined)[] = [];

  /** Gives where the value of the code's last statement comes from. */
  follow(code: string): Source | undefined {
    const statements = parseCase(code)?.tree.body ?? [];
    for (const name of statements.flatMap(declaredNames)) this.variables.set(name, undefined);
    let last: Source | undefined;
    for (const statement of statements) {
      this.free = usesOf(statement).names;
      last = this.sourceOf(statement.type === "ExpressionStatement" ? statement.expression : statement);
    }
    return last;
  }

  noteCase({ expression, statement, ...expected }: DraftCase): void {
    const source = this.follow(expression ?? statement ?? "");
    const [logged] = this.logged.splice(0);
    if (expected.stdout && isMember(logged)) logged.results.push(typeOfPrinted(expected.stdout));
    if (!isMember(source) || expected.exception || expected.check) return;
    const className = /^!instance \{ class: ([\w$]+),/.exec(expected.returnYaml ?? "")?.[1];
    if (className) memberOf(this.top, className).isConstructed = true;
    const value = expected.return === undefined ? className : valueOfLiteral(expected.return);
    if (value) source.results.push(value);
    else if (!expected.returnYaml) source.isUsedForEffect = true;
  }

  private noteCall(callee: Node, given: Node[]): Source | undefined {
    const member = this.sourceOf(callee);
    const sources = given.map((part) => this.sourceOf(part));
    if (!isMember(member)) {
      if (keyName(callee) === "log") this.logged.push(sources[0]);
      return undefined;
    }
    member.calls++;
    given.forEach((part, index) => {
      const parameter = (member.parameters[index] ??= { seen: [] });
      if (part.type === "Identifier" && !isBuiltIn(part.name))
        parameter.name ??= part.name.replace(/(?<=\D)\d+$/, "");
      parameter.seen.push(sources[index] ?? "unknown");
    });
    return member;
  }

  private propertyOf(node: Node & { type: "MemberExpression" }): Source | undefined {
    const object = unwrapped(node.object);
    const name = node.computed ? undefined : keyName(node);
    if (node.computed) this.sourceOf(node.property);
    if (name === undefined || !IDENTIFIER.test(name) || name === "constructor")
      return void this.sourceOf(object);
    if (object.type === "Identifier" && object.name === "submission") return memberOf(this.top, name);
    const owner = this.sourceOf(object);
    if (!isMember(owner)) return undefined;
    const isStatic = object.type === "Identifier" && !this.variables.has(object.name);
    return Object.assign(memberOf(owner.members, name), { isStatic });
  }

  private sourceOf(wrapped: Node): Source | undefined {
    const node = unwrapped(wrapped);
    const value = /^(Literal|Template|Array|Object|New|Unary)/.test(node.type)
      ? valueOfLiteral(node)
      : undefined;
    if (value) return value;
    switch (node.type) {
      case "Identifier":
        if (this.variables.has(node.name)) return this.variables.get(node.name);
        return this.free.has(node.name) && !isBuiltIn(node.name)
          ? memberOf(this.top, node.name)
          : valueOfLiteral(node);
      case "MemberExpression":
        return this.propertyOf(node);
      case "CallExpression":
        return this.noteCall(node.callee, node.arguments);
      case "NewExpression": {
        const made = this.noteCall(node.callee, node.arguments);
        return isMember(made) ? Object.assign(made, { isConstructed: true }) : undefined;
      }
      case "AwaitExpression": {
        const awaited = this.sourceOf(node.argument);
        return isMember(awaited) ? Object.assign(awaited, { isAsync: true }) : awaited;
      }
      case "VariableDeclarator":
      case "AssignmentExpression": {
        const [target, given] =
          node.type === "VariableDeclarator" ? [node.id, node.init] : [node.left, node.right];
        const source = given ? this.sourceOf(given) : undefined;
        if (target.type === "Identifier") this.variables.set(target.name, source);
        return undefined;
      }
      case "Property":
        return void this.sourceOf(node.value);
      default:
        if (!node.type.startsWith("Import")) for (const child of childNodes(node)) this.sourceOf(child);
        if (isFunction(node)) return `((${node.params.length > 0 ? "...values: any[]" : ""}) => unknown)`;
        return node.type === "ArrayExpression" ? "unknown[]" : undefined;
    }
  }
}

export function inferFromDraft({ config, tabs }: DraftPlan): StarterMember[] {
  const inference = new Inference();
  for (const context of tabs.flatMap(({ contexts }) => contexts)) {
    inference.variables = new Map();
    for (const setup of [config?.setup, context.config?.setup]) inference.follow(setup ?? "");
    for (const testCase of context.cases) inference.noteCase(testCase);
  }
  return [...inference.top.values()];
}

/** All that these files take from around them, by name. */
export function inferFromCode(texts: string[]): Map<string, StarterMember> {
  const inference = new Inference();
  for (const text of texts) inference.follow(text);
  return inference.top;
}
