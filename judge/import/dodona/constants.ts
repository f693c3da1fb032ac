// What a `tests.js` declares outside its tests: values to expect, and functions that compare.
import { isTooDeep } from "../../analysis/nesting.ts";
import { type Node, boundNames, declaredNames, isFunction, keyName, visit } from "../../analysis/syntax.ts";
import { LANGUAGE_NAMES, argumentsOf, parseCase, usesOf, valueOfLiteral } from "../code.ts";
import { toTypeScript } from "../typescript-text.ts";

const MAX_LITERAL_CHARACTERS = 1_000_000;

function literalOfJson(json: string): string | undefined {
  if (isTooDeep(json)) return undefined;
  try {
    JSON.parse(json);
  } catch {
    return undefined;
  }
  // In JSON, this key is one like any other.
  return json.replace(/"(?:\\.|[^"\\])*"(\s*:)?/g, (text, colon?: string) =>
    colon && text.startsWith('"__proto__"') ? '["__proto__"]:' : text,
  );
}

function assignedIn(root: Node): string[] {
  const names: string[] = [];
  visit(root, (node) => {
    const isLoop = node.type === "ForInStatement" || node.type === "ForOfStatement";
    if (isLoop || (node.type === "AssignmentExpression" && node.operator === "="))
      names.push(...boundNames(node.left));
  });
  return names;
}

export class Constants {
  private readonly forgotten = new Set<string>();
  private readonly declarations = new Map<string, Node>();
  private readonly literals = new Map<string, string>();

  constructor(private readonly source: string) {}

  declare(node: Node): void {
    for (const name of declaredNames(node)) this.declarations.set(name, node);
    for (const { id, init } of node.type === "VariableDeclaration" ? node.declarations : []) {
      const literal = init ? this.literalOf(init) : undefined;
      for (const name of boundNames(id)) this.literals.delete(name);
      if (literal !== undefined && id.type === "Identifier") this.literals.set(id.name, literal);
      else if (init && !isFunction(init)) this.forget(init);
    }
  }

  /** Code that is not followed may change any value that it names, also through a function that it calls. */
  forget(code: Node): void {
    const { names } = usesOf(code);
    for (const name of names) {
      const declaration = this.declarations.get(name);
      if (declaration && !this.literals.has(name))
        for (const own of usesOf(declaration).names) names.add(own);
      if (declaration?.type !== "FunctionDeclaration") this.declarations.delete(name);
      this.literals.delete(name);
      this.forgotten.add(name);
    }
  }

  /** With constants and `JSON.parse` written out. Undefined for what would have to run. */
  literalOf(root: Node): string | undefined {
    let [text, done] = ["", root.start];
    visit(root, (node, parent) => {
      const isKey = parent?.type === "Property" && parent.key === node && keyName(parent) !== undefined;
      if (isKey || node.start < done || text.length > MAX_LITERAL_CHARACTERS) return false;
      const part = this.partAt(node);
      if (part === undefined) return true;
      const key = parent?.type === "Property" && parent.shorthand ? `${keyName(parent)}: ` : "";
      text += `${this.source.slice(done, node.start)}${key}(${part})`;
      done = node.end;
      return false;
    });
    const value = valueOfLiteral(done === root.start ? root : text + this.source.slice(done, root.end));
    return value && toTypeScript(value);
  }

  private partAt(node: Node): string | undefined {
    if (node.type === "Identifier") return this.literals.get(node.name);
    const [json, reviver] = argumentsOf(node, "JSON", "parse") ?? [];
    const text = json && !reviver ? valueOfLiteral(this.literalOf(json) ?? "null") : undefined;
    return text?.kind === "string" ? literalOfJson(text.value) : undefined;
  }

  /** A check that calls the comparison as Dodona does. Undefined when that needs more than this file's declarations. */
  checkOf(comparison: Node, expected: string, further: string[]): string | undefined {
    const needed = new Set<Node>();
    const undeclared: string[] = [];
    const names = new Set(usesOf({ type: "ExpressionStatement", expression: comparison } as Node).names);
    for (const name of names) {
      const declaration = this.declarations.get(name);
      if (!declaration && !LANGUAGE_NAMES.has(name)) undeclared.push(name);
      if (declaration) needed.add(declaration);
      for (const own of declaration ? usesOf(declaration).names : []) names.add(own);
    }
    // The file is sloppy JavaScript, where assigning to a name declares it. A check is strict.
    const assigned = new Set([comparison, ...needed].flatMap(assignedIn));
    if (undeclared.some((name) => !assigned.has(name) || this.forgotten.has(name))) return undefined;
    const textOf = ({ start, end }: Node): string => this.source.slice(start, end);
    const callee = comparison.type === "Identifier" ? comparison.name : `(${textOf(comparison)})`;
    const actual = names.has("actual") ? "$actual" : "actual";
    const call = `Boolean(${callee}(${[expected, actual, ...further].join(", ")}))`;
    const declared = [
      ...undeclared.map((name) => `let ${name};`),
      ...[...needed].sort((a, b) => a.start - b.start).map(textOf),
    ].join("\n");
    // White space matters only inside a template, or after a backslash.
    const body = /`|\\\n/.test(declared)
      ? declared
      : `  ${declared.replaceAll("\t", "    ").replaceAll("\n", "\n  ")}`
          .split("\n")
          .map((line) => line.trimEnd())
          .join("\n");
    const check = declared ? `(${actual}) => {\n${body}\n  return ${call};\n}` : `(${actual}) => ${call}`;
    return parseCase(check)?.errors.length === 0 ? check : undefined;
  }
}
