import type { Call, ComparisonOperator, Expression, Statement } from "../value/expression.ts";
import { type Outline, camelCase, parameterLists, placeArguments } from "../value/names.ts";
import { show } from "../value/show.ts";
import { isNumber } from "../value/value.ts";
import { cast } from "./casts.ts";
import { assignedNames } from "./resolve.ts";

interface Scope {
  /** How long a literal may get before it is shortened. */
  room?: number;
  outline: Outline;
  /** What earlier cases of the context assigned. */
  variables: ReadonlySet<string>;
}

const OPERATORS: Record<string, string> = {
  and: "&&",
  or: "||",
  not: "!",
  "==": "===",
  "!=": "!==",
  is: "===",
  "is not": "!==",
};
const RENAMED_BUILT_INS = new Map([
  ["print", "console.log"],
  ["str", "String"],
  ["float", "Number"],
  ["list", "Array.from"],
  ["set", "new Set"],
  ["frozenset", "new Set"],
]);

const isScalar = (part: Expression): boolean =>
  part.kind === "literal" && ("value" in part.literal || part.literal.kind === "none");
const isNegative = (part: Expression): boolean =>
  part.kind === "literal" && isNumber(part.literal) && part.literal.value < 0;
const isNone = (part: Expression): boolean => part.kind === "literal" && part.literal.kind === "none";
const spelled = (name: string, own: string[]): string => (own.includes(name) ? name : camelCase(name));

class Printer {
  constructor(private readonly scope: Scope) {}

  print(part: Expression): string {
    switch (part.kind) {
      case "literal":
        return show(part.literal, this.scope.room);
      case "name":
        return spelled(part.name, this.scope.variables.has(part.name) ? [] : this.scope.outline.declared);
      case "list":
        return `[${this.list(part.items)}]`;
      case "set":
        return `new Set([${this.list(part.items)}])`;
      case "dict":
        return part.form === "object"
          ? `{ ${part.entries.map(([key, value]) => `[${this.print(key)}]: ${this.print(value)}`).join(", ")} }`
          : `new Map([${part.entries.map((entry) => `[${this.list(entry)}]`).join(", ")}])`;
      case "attribute":
        return `${this.operand(part.owner)}.${spelled(part.name, this.scope.outline.members)}`;
      case "index":
        return (
          this.operand(part.owner) +
          (isNegative(part.index) ? `.at(${this.print(part.index)})` : `[${this.print(part.index)}]`)
        );
      case "slice":
        return this.slice(part.owner, part.bounds);
      case "call":
        return this.builtIn(part) ?? this.call(part);
      case "unary":
        return (OPERATORS[part.operator] ?? part.operator) + this.operand(part.operand);
      case "binary": {
        const left = this.operand(part.left, part.operator !== "**");
        const right = this.operand(part.right, true);
        if (part.operator === "//") return `Math.floor(${left} / ${right})`;
        if (part.operator === "*" && left.startsWith('"')) return `${left}.repeat(${this.print(part.right)})`;
        return `${left} ${OPERATORS[part.operator] ?? part.operator} ${right}`;
      }
      case "compare":
        return part.operators
          .map((operator, index) =>
            this.comparison(operator, part.operands[index]!, part.operands[index + 1]!),
          )
          .join(" && ");
    }
  }

  private list(parts: (Expression | undefined)[]): string {
    return parts.map((part) => (part ? this.print(part) : "undefined")).join(", ");
  }

  private operand(part: Expression, mayBeNegative = false): string {
    const isCompound =
      part.kind === "compare" || part.kind === "unary" || (part.kind === "binary" && part.operator !== "//");
    return isCompound || (isNegative(part) && !mayBeNegative) ? `(${this.print(part)})` : this.print(part);
  }

  private slice(owner: Expression, [from, to, step]: Expression[]): string {
    if (step && !isNone(step)) return `slice(${this.list([owner, from, to, step])})`;
    const bounds = [isNone(from!) ? "0" : this.print(from!), ...(isNone(to!) ? [] : [this.print(to!)])];
    return `${this.operand(owner)}.slice(${bounds.join(", ")})`;
  }

  private comparison(operator: ComparisonOperator, left: Expression, right: Expression): string {
    const negation = /not|!/.test(operator) ? "!" : "";
    if (operator.endsWith("in")) return `${negation}contains(${this.list([right, left])})`;
    if (/^[=!]=$/.test(operator) && !isScalar(left) && !isScalar(right))
      return `${negation}equal(${this.list([left, right])})`;
    // Python's None stands for null and for undefined, and `== null` takes both.
    const symbol =
      isNone(right) && operator in OPERATORS ? `${negation || "="}=` : (OPERATORS[operator] ?? operator);
    return `${this.operand(left, true)} ${symbol} ${this.operand(right, true)}`;
  }

  private builtIn({ callee, positional, named, cast: castValue }: Call): string | undefined {
    if (callee.kind !== "name" || callee.ofSubmission) return undefined;
    if (
      !callee.isBuiltIn &&
      parameterLists(this.scope.outline, [callee.name]).length > 0 &&
      this.scope.outline.declared.includes(callee.name)
    ) {
      return undefined;
    }
    if (castValue) return this.print(castValue);
    const [first, second] = positional;
    if (callee.name === "next" && first && !second) return `${this.operand(first)}.next().value`;
    if (callee.name === "isinstance" && first && second?.kind === "name" && /^\p{Lu}/u.test(second.name)) {
      return `${this.operand(first)} instanceof ${this.print(second)}`;
    }
    const options = named.map(([name, value]) => `${name}: ${this.print(value)}`).join(", ");
    const name = RENAMED_BUILT_INS.get(callee.name);
    if (options && (name || callee.name === "sorted"))
      return `${callee.name}(${this.list(positional)}, { ${options} })`;
    if (!name) return undefined;
    const constant = !first || first.kind === "literal" ? cast(callee.name, first?.literal) : undefined;
    return constant ? show(constant, this.scope.room) : `${name}(${this.list(positional)})`;
  }

  private call({ callee, positional, named }: Call): string {
    const { outline, variables } = this.scope;
    const text = this.operand(callee);
    const name = text.slice(text.lastIndexOf(".") + 1);
    const looksLikeClass = !outline.declared.includes(name) && /^\p{Lu}/u.test(name);
    const constructs =
      callee.kind === "name" &&
      !variables.has(callee.name) &&
      (outline.constructors.includes(name) || looksLikeClass);
    const placed = placeArguments(positional, named, named.length > 0 ? parameterLists(outline, [name]) : []);
    return `${constructs ? "new " : ""}${text}(${this.list(placed)})`;
  }
}

/** The statement as a student would write it. Python's own operations show as short helper calls. */
export function toTypeScript({ target, value }: Statement, scope: Scope): string {
  const text = new Printer(scope).print(value);
  if (!target) return text;
  const names = assignedNames(target);
  const declares = names.length > 0 && names.every((name) => !scope.variables.has(name));
  const printer = new Printer({ ...scope, variables: new Set([...scope.variables, ...names]) });
  return `${declares ? "let " : ""}${printer.print(target)} = ${text}`;
}
