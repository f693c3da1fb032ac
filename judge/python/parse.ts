import {
  type BinaryOperator,
  type Call,
  type ComparisonOperator,
  type Expression,
  type Statement,
} from "../value/expression.ts";
import {
  type DictEntry,
  NONE,
  type Value,
  dict,
  float,
  integer,
  isNumber,
  list,
  set,
  string,
} from "../value/value.ts";
import { TokenStream } from "./token-stream.ts";
import { PythonError } from "./tokens.ts";

interface ParsedStatement extends Statement {
  comment?: string;
}

const MAX_DEPTH = 200;
const CONSTANTS = new Map<string, Value>([
  ["None", NONE],
  ["Null", NONE],
  ["Undefined", { kind: "none", form: "undefined" }],
  ["True", { kind: "boolean", value: true }],
  ["False", { kind: "boolean", value: false }],
]);

/** How tightly each kind of operator binds. */
const POWER = { not: 3, comparison: 4, unary: 10, postfix: 12 } as const;
const BINARY_POWER = new Map(
  Object.entries({
    or: 1,
    and: 2,
    "|": 5,
    "^": 6,
    "&": 7,
    "+": 8,
    "-": 8,
    "*": 9,
    "/": 9,
    "//": 9,
    "%": 9,
    "**": 11,
  }),
);
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "in"]);
/** One of these follows most values, which spares the search for an operator. */
const ENDS_ITEM = new Set([",", ")", "]", "}", ""]);

export const literal = (value: Value): Expression => ({ kind: "literal", literal: value });

export function literalsOf(parts: Expression[]): Value[] | undefined {
  return parts.every((part) => part.kind === "literal") ? parts.map((part) => part.literal) : undefined;
}

function sequence(kind: "list" | "set", items: Expression[]): Expression {
  const values = literalsOf(items);
  return values ? literal(kind === "set" ? set(values) : list(values)) : { kind, items };
}

class Parser {
  private depth = 0;

  constructor(private readonly tokens: TokenStream) {}

  statement(): Statement {
    const { tokens } = this;
    while (tokens.accept(";"));
    const start = tokens.peek().offset;
    const first = this.tuple();
    if (first.kind === "name" && tokens.accept(":")) {
      this.expression();
      if (!tokens.sees("=")) tokens.fail('"="');
    }
    const statement = this.assignment(first, start);
    while (tokens.accept(";"));
    if (tokens.peek().kind !== "end") tokens.fail("the end of the statement");
    return statement;
  }

  private assignment(target: Expression, start: number): Statement {
    const { kind, text } = this.tokens.peek();
    const operator = text.slice(0, -1);
    if (kind !== "symbol" || !text.endsWith("=") || (operator && !BINARY_POWER.has(operator)))
      return { value: target };
    const isAssignable = (part: Expression): boolean =>
      part.kind === "list"
        ? part.items.every(isAssignable)
        : ["name", "attribute", "index"].includes(part.kind);
    if (!isAssignable(target))
      throw new PythonError("only a name, an attribute or an item can be assigned", start);
    this.tokens.next();
    const right = this.tuple();
    return {
      target,
      value: operator ? { kind: "binary", operator: operator as BinaryOperator, left: target, right } : right,
    };
  }

  private tuple(): Expression {
    const items = [this.expression()];
    if (!this.tokens.sees(",")) return items[0]!;
    while (this.tokens.accept(",") && !["", ")", "]", "=", ";"].includes(this.tokens.peek().text)) {
      items.push(this.expression());
    }
    return sequence("list", items);
  }

  /** A long chain such as `a + b + c` counts as nesting too: its tree is as deep, and later walks over it recurse. */
  private deepen(): void {
    if (++this.depth > MAX_DEPTH) {
      throw new PythonError(
        `the expression is nested more than ${MAX_DEPTH} deep`,
        this.tokens.peek().offset,
      );
    }
  }

  private expression(least = 0): Expression {
    const outerDepth = this.depth;
    this.deepen();
    let left = this.prefixed(least);
    for (;;) {
      const operator = this.tokens.peek().text;
      if (ENDS_ITEM.has(operator)) break;
      const power = BINARY_POWER.get(operator);
      if (power !== undefined && power >= least) {
        this.tokens.next();
        const right = this.expression(operator === "**" ? POWER.unary : power + 1);
        left = { kind: "binary", operator: operator as BinaryOperator, left, right };
      } else {
        const comparison = least <= POWER.comparison ? this.comparison(left) : undefined;
        if (!comparison) break;
        left = comparison;
      }
      this.deepen();
    }
    this.depth = outerDepth;
    return left;
  }

  private comparison(first: Expression): Expression | undefined {
    const operators: ComparisonOperator[] = [];
    const operands = [first];
    for (let operator = this.comparisonOperator(); operator; operator = this.comparisonOperator()) {
      operators.push(operator);
      operands.push(this.expression(POWER.comparison + 1));
    }
    return operators.length > 0 ? { kind: "compare", operators, operands } : undefined;
  }

  private comparisonOperator(): ComparisonOperator | undefined {
    const { tokens } = this;
    if (COMPARISONS.has(tokens.peek().text)) return tokens.next().text as ComparisonOperator;
    if (tokens.accept("is")) return tokens.accept("not") ? "is not" : "is";
    if (!tokens.accept("not")) return undefined;
    tokens.expect("in");
    return "not in";
  }

  private prefixed(least: number): Expression {
    const { tokens } = this;
    if (tokens.peek().value && ENDS_ITEM.has(tokens.peek(1).text)) return literal(tokens.next().value!);
    if (least <= POWER.not && tokens.accept("not")) {
      return { kind: "unary", operator: "not", operand: this.expression(POWER.not) };
    }
    const operator = tokens.accept("-") ? "-" : tokens.accept("+") ? "+" : undefined;
    if (!operator) return this.postfixed();
    const operand = this.expression(POWER.unary);
    if (operand.kind !== "literal" || !isNumber(operand.literal)) return { kind: "unary", operator, operand };
    const number = operand.literal;
    if (operator === "+") return operand;
    return literal(number.kind === "float" ? float(-number.value) : integer(-number.value || 0));
  }

  private postfixed(): Expression {
    for (let owner = this.atom(); ; this.deepen()) {
      if (this.tokens.accept("(")) owner = this.call(owner);
      else if (this.tokens.accept("[")) owner = this.subscript(owner);
      else if (this.tokens.accept("."))
        owner = { kind: "attribute", owner, name: this.tokens.expectName("a name") };
      else return owner;
    }
  }

  private call(callee: Expression): Call {
    const call: Call = { kind: "call", callee, positional: [], named: [] };
    this.separated(")", () => {
      const { offset } = this.tokens.peek();
      if (this.tokens.sees("=", 1)) {
        const name = this.tokens.expectName("a name");
        if (call.named.some(([other]) => other === name))
          throw new PythonError(`${name} is given twice`, offset);
        this.tokens.next();
        call.named.push([name, this.expression()]);
      } else {
        call.positional.push(this.expression());
        if (call.named.length > 0)
          throw new PythonError("an argument without a name follows a named one", offset);
      }
    });
    return call;
  }

  private subscript(owner: Expression): Expression {
    const { tokens } = this;
    const bound = (): Expression =>
      tokens.sees(":") || tokens.sees("]") ? literal(NONE) : this.expression();
    const bounds = [tokens.sees(":") ? literal(NONE) : this.tuple()];
    while (bounds.length < 3 && tokens.accept(":")) bounds.push(bound());
    tokens.expect("]");
    return bounds.length === 1
      ? { kind: "index", owner, index: bounds[0]! }
      : { kind: "slice", owner, bounds };
  }

  private separated<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.tokens.accept(closer)) {
      items.push(item());
      if (!this.tokens.accept(",") && !this.tokens.sees(closer)) this.tokens.fail(`"," or "${closer}"`);
    }
    return items;
  }

  private atom(): Expression {
    const { tokens } = this;
    if (tokens.peek().value) return literal(this.scalar());
    if (tokens.accept("["))
      return sequence(
        "list",
        this.separated("]", () => this.expression()),
      );
    if (tokens.accept("{")) return this.braces();
    if (tokens.accept("(")) {
      const inner = tokens.sees(")") ? sequence("list", []) : this.tuple();
      tokens.expect(")");
      return inner;
    }
    const name = tokens.expectName("a value");
    return CONSTANTS.has(name) ? literal(CONSTANTS.get(name)!) : { kind: "name", name };
  }

  /** Strings side by side are one string. */
  private scalar(): Value {
    let value = this.tokens.next().value!;
    while (value.kind === "string") {
      const next = this.tokens.peek().value;
      if (next?.kind !== "string") break;
      value = string(value.value + next.value);
      this.tokens.next();
    }
    return value;
  }

  private braces(): Expression {
    let isDict: boolean | undefined;
    const parts = this.separated("}", () => {
      const key = this.expression();
      isDict ??= this.tokens.sees(":");
      if (!isDict) return [key];
      this.tokens.expect(":");
      return [key, this.expression()];
    });
    if (isDict === false) return sequence("set", parts.flat());
    if (literalsOf(parts.flat())) return literal(dict(parts.map((entry) => literalsOf(entry) as DictEntry)));
    return { kind: "dict", form: "map", entries: parts as [Expression, Expression][] };
  }
}

/** Parses one statement of our Python subset, or throws a `PythonError`. */
export function parseStatement(source: string): ParsedStatement {
  const tokens = new TokenStream(source);
  return { ...new Parser(tokens).statement(), comment: tokens.comment };
}
