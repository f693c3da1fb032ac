// Turns what an assertion claims into cases. An expected value that the reader knows stays out of the
// student's process: it goes into `return` or `check`.
import type { Node } from "../../../analysis/syntax.ts";
import { quote } from "../../../value/show.ts";
import { type Code, Variable, access, joined, js, outline } from "../code.ts";
import { isData, isReadable } from "../constants/known.ts";
import { codeOf } from "../copy.ts";
import { helper } from "../helpers.ts";
import { literalOf } from "../literal.ts";
import { Obstacle, REASONS } from "../obstacle.ts";
import type { Expectation, Reading } from "../reading.ts";
import { Live, Pattern, Recipe, globalName, isObject, isRecord, objectsIn, partsOf } from "../values.ts";
import {
  CHECK_WRITER,
  type Equality,
  IS_DEEP_EQUAL,
  type Writer,
  checkSource,
  hasPattern,
  patternCondition,
} from "./conditions.ts";

/** Classes that a value still has when a check gets its copy. */
const COPIED_CLASSES =
  /^(String|Number|Boolean|BigInt|Symbol|Function|Object|Array|Date|Map|Set|RegExp|Error)$/;

/** A condition in which $0, $1 and so on stand for its operands. */
export interface Template {
  test: string;
  /** What must hold with and without `.not`. */
  guard?: string;
}

const fill = (template: string, operands: Code[]): Code =>
  template
    .split(/\$(\d)/)
    .flatMap((part, index) => (index % 2 === 0 ? [part] : operands[Number(part)]!))
    .filter((part) => part !== "");

function conditionOf({ test, guard }: Template, isNegated: boolean): string {
  const own = isNegated ? `!(${test})` : test;
  return guard ? `${guard} && ${own}` : own;
}

export class Claims {
  /** For an assertion inside copied code: the code that takes its place. */
  readonly recorded: Code[] = [];

  constructor(
    readonly reading: Reading,
    readonly node: Node,
    readonly isNested: boolean,
    /** The values of these arguments, in order. */
    readonly values: (nodes: Node[], hints?: string[]) => unknown[],
  ) {}

  refuse(name: string): never {
    throw new Obstacle(this.node, /snapshot/i.test(name) ? REASONS.snapshot : REASONS.unknown(name));
  }

  code(value: unknown, isOperand = false): Code {
    return codeOf(this.reading, value, this.node, { isOperand, isDeferred: this.isNested });
  }

  /** A value that follows from others, such as `$0.length`. */
  derive(template: string, operands: unknown[], isLoose = false): Live {
    const isOperand = (index: number): boolean =>
      template
        .split(`$${index}`)
        .some((after, at, parts) => at > 0 && !(/(\(|, )$/.test(parts[at - 1]!) && /^[,)]/.test(after)));
    const repeats = operands.some((_, index) => template.split(`$${index}`).length > 2);
    if (!repeats || !this.isNested) {
      const kept = repeats ? operands.map((operand) => this.kept(operand)) : operands;
      return new Live(
        fill(
          template,
          kept.map((operand, index) => this.code(operand, isOperand(index))),
        ),
        undefined,
        isLoose,
      );
    }
    const names = operands.map((_, index) => ["abcdef"[index]!]);
    const given = joined(
      operands.map((operand) => this.code(operand)),
      ", ",
    );
    return new Live(js`((${joined(names, ", ")}) => ${fill(template, names)})(${given})`);
  }

  /** The same value, evaluated now and only once. */
  kept(value: unknown, hint = "actual"): unknown {
    if (this.isNested || !(value instanceof Live) || value.code.length === 1) return value;
    return this.reading.define(hint, { node: this.node, code: value.code, isLoose: value.isLoose });
  }

  /** Has code run that must only not throw. */
  run(code: Code): void {
    if (this.isNested) this.record(js`(${code}, true)`, "actual");
    else this.reading.emit({ node: this.node, code });
  }

  expect(code: Code, expects: Expectation): void {
    this.reading.emit({ node: this.node, code, expects });
  }

  /** The operands are compared in the student's process. */
  holdsLive(template: Template, operands: unknown[], isNegated: boolean): void {
    const isFlipped = isNegated && !template.guard;
    const { code } = this.derive(conditionOf(template, isNegated && !isFlipped), operands);
    if (this.isNested) this.record(code, `actual === ${!isFlipped}`);
    else this.expect(code, { return: String(!isFlipped) });
  }

  /** For a condition that a copy of a value answers as the value itself would. */
  holds(template: Template, operands: unknown[], isNegated: boolean, isByContents = false): void {
    const isPlain = (value: unknown): boolean =>
      isData(this.reading, value) &&
      (isByContents ||
        !isObject(value) ||
        value instanceof RegExp ||
        (Array.isArray(value) && !value.some(isObject)));
    const unknown = operands.flatMap((operand, index) => (isPlain(operand) ? [] : [index]));
    if (unknown.length > 1) return this.holdsLive(template, operands, isNegated);
    const [subject = 0] = unknown;
    const codes = operands.map((operand, index) =>
      index === subject ? ["actual"] : CHECK_WRITER.value(operand),
    );
    this.check(operands[subject], fill(conditionOf(template, isNegated), codes), isByContents);
  }

  equal(actual: unknown, expected: unknown, equality: Equality, isNegated: boolean): void {
    const { reading } = this;
    this.refuseFaultyPatterns(expected);
    if (equality !== "part" && isData(reading, actual) && expected instanceof Live)
      [actual, expected] = [expected, actual];
    if (equality === "same" && isObject(expected))
      return this.holdsLive({ test: "Object.is($0, $1)" }, [actual, expected], isNegated);
    const isDirect = !isNegated && !this.isNested;
    const isPartial = equality === "part" && objectsIn(expected).some(isRecord);
    if (isDirect && !isPartial && this.isLiteral(expected)) {
      const config = isObject(expected) && equality === "strict" ? { looseObjects: false } : undefined;
      return this.expect(this.code(actual), { return: literalOf(expected), config });
    }
    // A copy has no class, and no getter of its class.
    const needsOriginal = isPartial || (equality === "strict" && objectsIn(expected).some(isRecord));
    const isCheckable = this.isCheckable(expected);
    if (
      isDirect &&
      (isPartial || !isCheckable || hasPattern(expected)) &&
      this.equalInParts(actual, expected, equality)
    )
      return;
    if (isCheckable && !(needsOriginal && isNegated && !isPartial)) {
      const condition = CHECK_WRITER.equal(["actual"], expected, equality);
      return this.check(actual, isNegated ? negated(condition) : condition, isObject(expected));
    }
    const compare =
      equality === "strict" && !hasPattern(expected) ? new Live([IS_DEEP_EQUAL]) : this.equals();
    const test = equality === "part" ? "$0($1, $2, true)" : "$0($1, $2)";
    this.holdsLive({ test }, [compare, actual, this.withMatchers(expected)], isNegated);
  }

  /** Some item of `list` equals `expected`. */
  includes(list: unknown, expected: unknown, equality: Equality, isNegated: boolean): void {
    this.refuseFaultyPatterns(expected);
    if (!this.isCheckable(expected)) {
      const operands = [list, this.equals(), this.withMatchers(expected)];
      return this.holdsLive({ test: "[...$0].some((item) => $1(item, $2))" }, operands, isNegated);
    }
    const condition = js`[...actual].some((item) => ${CHECK_WRITER.equal(["item"], expected, equality)})`;
    this.check(list, isNegated ? js`!${condition}` : condition, true);
  }

  equals(): Live {
    return new Live(helper(this.reading, "equals"));
  }

  private refuseFaultyPatterns(expected: unknown): void {
    for (const part of objectsIn(expected)) {
      if (!(part instanceof Pattern) || part.given[0] instanceof Live) continue;
      const fits = { arrayContaining: Array.isArray, objectContaining: isRecord }[part.name];
      if (fits && !fits(part.given[0])) this.refuse(`${part.name} with such an argument`);
    }
  }

  private check(actual: unknown, condition: Code, mayChange = false): void {
    const code = this.code(actual);
    if (this.isNested) this.record(mayChange ? js`structuredClone(${code})` : code, outline(condition));
    else this.expect(code, { check: checkSource(condition) });
  }

  private record(code: Code, condition: string): void {
    const { reading, node } = this;
    const seen = new Variable("seen");
    reading.emit({ node, code: ["[]"], defines: seen, isPure: true });
    reading.journal.push(reading.recordings, { node, seen, condition });
    this.recorded.push([{ of: seen, isDeferred: true }, ".push(", ...code, ")"]);
  }

  private isLiteral(value: unknown): boolean {
    const hasLiteral = (part: object): boolean =>
      !(part instanceof RegExp || part instanceof Error) &&
      !(Array.isArray(part) && Object.keys(part).length < part.length);
    return isData(this.reading, value) && objectsIn(value).every(hasLiteral);
  }

  private isCheckable(value: unknown): boolean {
    if (value instanceof Recipe) return !this.reading.lent.has(value);
    if (value instanceof Pattern)
      return value.name === "any"
        ? COPIED_CLASSES.test(globalName(value.given[0]) ?? "")
        : this.isCheckable(value.given);
    if ((value instanceof Map || value instanceof Set) && hasPattern(value)) return false;
    return isReadable(this.reading, value) && partsOf(value).every((part) => this.isCheckable(part));
  }

  /** One case for each field, so that those that are known stay apart from those that are not. */
  private equalInParts(whole: unknown, expected: unknown, equality: Equality): boolean {
    const isContaining =
      expected instanceof Pattern && expected.name === "objectContaining" && !expected.isNegated;
    const fields = isContaining ? expected.given[0] : expected;
    if (!(isRecord(fields) || Array.isArray(fields)) || !isReadable(this.reading, fields)) return false;
    const isPartial = isContaining || equality === "part";
    const hasSecret = objectsIn(fields).some((part) => partsOf(part).some((own) => !isObject(own)));
    if (!isPartial && !hasSecret && !hasPattern(fields)) return false;
    const actual = this.kept(whole);
    if (Array.isArray(fields))
      this.equal(this.derive("Array.isArray($0) && $0.length", [actual], true), fields.length, "same", false);
    else if (!isPartial) {
      const isStrict = equality === "strict";
      const keys = Object.keys(fields).filter((key) => isStrict || fields[key] !== undefined);
      // Whether a field counts whose expected value is not known yet shows when that field is compared.
      const unsure = isStrict ? [] : keys.filter((key) => fields[key] instanceof Live);
      const counts = [
        isStrict ? "" : "$0[key] !== undefined",
        ...unsure.map((key) => `key !== ${quote(key).replaceAll("$", "\\x24")}`),
      ];
      const filter = isStrict ? "" : `.filter((key) => ${counts.join(" && ")})`;
      const sure = keys.filter((key) => !unsure.includes(key)).sort();
      this.equal(this.derive(`Object.keys($0)${filter}.sort()`, [actual]), sure, "loose", false);
      if (isStrict) this.holdsLive({ test: "$0.constructor === Object" }, [actual], false);
    } else if (Object.keys(fields).length === 0)
      this.holdsLive({ test: "$0 instanceof Object" }, [actual], false);
    for (const [key, field] of Object.entries(fields)) {
      if (isPartial && field === undefined) this.holdsLive({ test: "$1 in $0" }, [actual, key], false);
      this.equal(
        new Live(js`${this.code(actual, true)}${access(key)}`),
        field,
        isContaining ? "loose" : equality,
        false,
      );
    }
    return true;
  }

  /** The same value, with each pattern as an object that the `equals` helper asks. */
  private withMatchers(value: unknown): unknown {
    if (!hasPattern(value)) return value;
    if (value instanceof Pattern) {
      if (/^(array|object)Containing$/.test(value.name) && !isReadable(this.reading, value.given[0]))
        return this.containing(value);
      const writer: Writer = {
        value: (own) => this.code(own, true),
        equal: (actual, expected) =>
          js`${this.code(this.equals())}(${actual}, ${this.code(this.withMatchers(expected))})`,
      };
      return new Live(js`{ asymmetricMatch: (actual) => ${patternCondition(["actual"], value, writer)} }`);
    }
    if (Array.isArray(value)) return value.map((item) => this.withMatchers(item));
    if (!isRecord(value)) this.refuse("an asymmetric matcher inside a Map or a Set");
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.withMatchers(item)]));
  }

  private containing({ name, given, isNegated }: Pattern): Live {
    const test =
      name === "arrayContaining"
        ? "$0.every((wanted) => Array.isArray(actual) && actual.some((item) => $1(item, wanted)))"
        : "Object.entries($0).every(([key, wanted]) => key in Object(actual) && $1(actual[key], wanted))";
    return this.derive(`{ asymmetricMatch: (actual) => ${isNegated ? "!" : ""}${test} }`, [
      given[0],
      this.equals(),
    ]);
  }
}

function negated(condition: Code): Code {
  const text = outline(condition);
  return text.startsWith("actual === ") ? [text.replace("===", "!==")] : js`!(${condition})`;
}
